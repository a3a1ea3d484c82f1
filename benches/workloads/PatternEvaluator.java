// Shows evaluating a sealed expression tree with record patterns in a switch.
public class PatternEvaluator {
    sealed interface Expr {}
    record Num(int value) implements Expr {}
    record Var() implements Expr {}
    record Add(Expr left, Expr right) implements Expr {}
    record Mul(Expr left, Expr right) implements Expr {}

    static Expr build(int depth, int seed) {
        if (depth == 0) return seed % 3 == 0 ? new Var() : new Num(seed % 10);
        Expr left = build(depth - 1, seed * 2), right = build(depth - 1, seed * 2 + 1);
        return depth % 2 == 0 ? new Add(left, right) : new Mul(left, right);
    }

    static long eval(Expr e, int x) {
        return switch (e) {
            case Num(int value) -> value;
            case Var v -> x;
            case Add(Expr l, Expr r) -> (eval(l, x) + eval(r, x)) % 1_000_003;
            case Mul(Expr l, Expr r) -> eval(l, x) * eval(r, x) % 1_000_003;
        };
    }

    public static void main(String[] args) {
        Expr tree = build(9, 1);
        long checksum = 0;
        for (int x = 0; x < 400; x++) checksum += eval(tree, x);
        System.out.println(checksum);
    }
}
