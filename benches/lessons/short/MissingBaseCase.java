// flags: -Xss256k
// Shows that every call takes a stack frame, so recursion without a base case overflows.
public class MissingBaseCase {
    static int frames;

    static long sumDownFrom(int n) {
        frames++;
        return n + sumDownFrom(n - 1);
    }

    public static void main(String[] args) {
        try {
            System.out.println(sumDownFrom(10));
        } catch (StackOverflowError e) {
            System.out.println("the stack was full after " + frames + " frames");
        }
        System.out.println("the frames are popped and main carries on");
    }
}
