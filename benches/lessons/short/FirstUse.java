// Shows that a class is initialised once, on its first active use, and after its superclass.
public class FirstUse {
    static class Vehicle {
        static {
            System.out.println("Vehicle initialised");
        }
    }

    static class Bicycle extends Vehicle {
        static final int WHEELS = 2;
        static int gears = 21;

        static {
            System.out.println("Bicycle initialised");
        }
    }

    public static void main(String[] args) {
        System.out.println("a constant does not trigger it: " + Bicycle.WHEELS);
        Bicycle[] rack = new Bicycle[3];
        System.out.println("nor does an array: " + rack.length);
        System.out.println("a static field does: " + Bicycle.gears);
        rack[0] = new Bicycle();
        System.out.println("it does not happen a second time");
    }
}
