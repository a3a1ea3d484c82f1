// jdk: 8
import java.io.*;
import java.lang.ref.WeakReference;
public class StreamRemembers {
    static class Msg implements Serializable { int seq; }
    public static void main(String[] args) throws Exception {
        ByteArrayOutputStream sink = new ByteArrayOutputStream();
        ObjectOutputStream out = new ObjectOutputStream(new BufferedOutputStream(sink));
        Msg m = new Msg(); out.writeObject(m); WeakReference<Msg> ref = new WeakReference<>(m); m = null;
        System.gc(); System.out.println("leaked: " + (ref.get() != null));
        out.reset(); System.gc(); System.out.println("leaked: " + (ref.get() != null));
        out.flush(); System.out.println(sink.size());
    }
}
