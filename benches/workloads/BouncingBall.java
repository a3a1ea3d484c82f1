// Shows object churn: a ball simulated with short-lived immutable vectors.
public class BouncingBall {
    record Vec(double x, double y) {
        Vec plus(Vec other) { return new Vec(x + other.x, y + other.y); }
        Vec times(double k) { return new Vec(x * k, y * k); }
    }

    public static void main(String[] args) {
        Vec position = new Vec(0, 10), velocity = new Vec(1.5, 0), gravity = new Vec(0, -9.81);
        int bounces = 0;
        for (int step = 0; step < 700_000; step++) {
            velocity = velocity.plus(gravity.times(0.001));
            position = position.plus(velocity.times(0.001));
            if (position.y() < 0 && velocity.y() < 0) {
                velocity = new Vec(velocity.x(), -velocity.y());
                bounces++;
            }
        }
        System.out.println(bounces + " " + Math.round(position.x() * 1000 + position.y()));
    }
}
