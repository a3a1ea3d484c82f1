// jdk: 25
import java.util.*;
public class FramesWalk {
    static int factorial(int n) {
        if (n == 1) {
            StackTraceElement[] frames = Thread.currentThread().getStackTrace();
            for (int i = 1; i < frames.length; i++)
                System.out.printf("%-2d %s:%d%n", i, frames[i].getMethodName(), frames[i].getLineNumber());
            StackWalker.getInstance().forEach(f -> System.out.println("  " + f.getClassName() + "." + f.getMethodName()));
            return 1;
        }
        return n * factorial(n - 1);
    }
    public static void main(String[] args) { System.out.println(factorial(3)); }
}
