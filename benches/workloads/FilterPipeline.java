// jdk: 17
// Interface dispatch: a signal passes through records, an enum, lambdas and a default method.
public class FilterPipeline {
    interface Filter {
        int apply(int x);
        default Filter then(Filter next) { return x -> next.apply(apply(x)); }
    }
    record Gain(int factor) implements Filter {
        public int apply(int x) { return x * factor; }
    }
    enum Mix implements Filter {
        FOLD { public int apply(int x) { return x ^ (x >>> 7); } },
        CLIP { public int apply(int x) { return x & 0xFFFFF; } }
    }
    public static void main(String[] args) {
        int bias = 17;
        Filter chain = new Gain(31).then(Mix.FOLD).then(x -> x + bias).then(Math::abs).then(Mix.CLIP);
        int signal = 1;
        for (int i = 0; i < 1_900_000; i++) signal = chain.apply(signal + i);
        System.out.println("signal " + signal);
    }
}
