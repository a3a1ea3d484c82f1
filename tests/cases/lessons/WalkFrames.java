// jdk: 25
import java.util.*;

public class WalkFrames {
    static final StackWalker WALKER = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

    static class Printer {
        static void show() {
            IO.println("called by " + WALKER.getCallerClass().getSimpleName());
            WALKER.forEach(f -> IO.println("  " + f.getMethodName() + ":" + f.getLineNumber()));
        }
    }

    static int gcd(int a, int b) {
        if (b == 0) {
            Printer.show();
            return a;
        }
        return gcd(b, a % b);
    }

    void main() {
        IO.println("gcd = " + gcd(84, 36));
    }
}
