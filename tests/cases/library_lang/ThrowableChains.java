// jdk: 8 25
// flags: -Dlesson.size=0x10
// Causes, suppressed exceptions and the printed form of a trace.
import java.io.*;

public class ThrowableChains {
    static class Quiet extends RuntimeException {
        Quiet() { super("quiet", null, false, false); }
    }

    static Exception wrapped() {
        try {
            throw new IOException("disk");
        } catch (IOException cause) {
            return new Exception("saving", cause);
        }
    }

    static Throwable deep(int levels) {
        return levels == 0 ? new Throwable() : deep(levels - 1);
    }

    static String ownLines(Throwable thrown) {
        StringWriter text = new StringWriter();
        thrown.printStackTrace(new PrintWriter(text, true));
        return text.toString();
    }

    static Object attempt(int which) throws Throwable {
        switch (which) {
            case 0: Exception top = wrapped(); top.addSuppressed(new IllegalStateException("closing", new Error("deep"))); System.out.println(ownLines(top)); return "done";
            case 1: Exception a = new Exception("a"), b = new Exception("b", a); a.initCause(b); System.out.println(ownLines(b).contains("CIRCULAR REFERENCE")); return "done";
            case 2: Quiet quiet = new Quiet(); quiet.addSuppressed(new Error()); quiet.fillInStackTrace(); System.out.println(quiet.getStackTrace().length + " " + quiet.getSuppressed().length + " " + quiet); return "done";
            case 3: return new RuntimeException(new Error("inner")).getMessage() + " " + new Error().getCause() + " " + new AssertionError(new Error("x")).getCause() + " " + new AssertionError(1.5);
            case 4: new Error("x", null).initCause(new Error("y")); return "done";
            case 5: Error self = new Error(); self.addSuppressed(self); return "done";
            case 6: StackTraceElement frame = new Throwable().getStackTrace()[0]; System.out.println(frame + " " + frame.getClassName() + " " + frame.getMethodName() + " " + frame.getFileName() + " " + frame.isNativeMethod()); return "done";
            case 7: Error moved = new Error(); moved.setStackTrace(new StackTraceElement[] {new StackTraceElement("A", "b", null, 1), new StackTraceElement("A", "c", "A.java", -1), new StackTraceElement("A", "d", "A.java", -2)}); moved.printStackTrace(System.out); return "done";
            case 8: return deep(2000).getStackTrace().length + " " + Thread.currentThread().getStackTrace()[1].getMethodName();
            case 9: return new ArrayIndexOutOfBoundsException(3) + " " + new ExceptionInInitializerError(new Error("e")).getException() + " " + new ClassNotFoundException("n", new Error()).getCause();
            case 10: ByteArrayOutputStream bytes = new ByteArrayOutputStream(); PrintStream saved = System.out; System.setOut(new PrintStream(bytes, true, "UTF-8")); System.out.println("中" + 1); System.out.printf("%d", 2); System.out.print(new char[] {'c'}); System.setOut(saved); System.out.println(bytes.toString("UTF-8")); return "done";
            case 11: return System.setProperty("lesson.key", "v") + System.getProperty("lesson.key") + System.clearProperty("lesson.key") + System.getProperty("lesson.key", "gone") + System.getProperty("java.specification.version") + Long.getLong("lesson.size") + System.getenv("NO_SUCH_LESSON_VARIABLE");
            default: return null;
        }
    }

    public static void main(String[] args) {
        for (int which = 0; which < 12; which++) {
            try {
                System.out.println(which + ": " + attempt(which));
            } catch (Throwable thrown) {
                System.out.println(which + ": " + thrown);
            }
        }
    }
}
