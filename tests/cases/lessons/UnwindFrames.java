// jdk: 8
public class UnwindFrames {
    static class Frame implements AutoCloseable {
        final int depth;

        Frame(int depth) { this.depth = depth; }

        public void close() {
            System.out.println("出栈 " + depth);
            if (depth == 2) throw new IllegalStateException("关闭失败");
        }
    }

    static int descend(int n) {
        try (Frame f = new Frame(n)) {
            System.out.println("入栈 " + n);
            return n == 0 ? 1 / n : descend(n - 1);
        }
    }

    public static void main(String[] args) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("虚拟机退出")));
        try {
            descend(3);
        } catch (ArithmeticException e) {
            e.printStackTrace(System.out);
            throw new RuntimeException("包装", e);
        }
    }
}
