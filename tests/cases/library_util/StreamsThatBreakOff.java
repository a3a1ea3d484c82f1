// jdk: 11 17 21 25
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;

public class StreamsThatBreakOff {
    interface Step { Object run() throws Exception; }

    static void show(String label, Step step) {
        try {
            System.out.println(label + " " + step.run());
        } catch (Exception failure) {
            System.out.println(label + " " + failure);
        }
    }

    static class Vanishing implements Serializable {
        Object writeReplace() { return null; }
    }

    static class Holder implements Serializable {
        Object held = new Object();
    }

    static void inThread(Step step) throws InterruptedException {
        Thread thread = new Thread(() -> show("thread", step));
        thread.start();
        thread.join();
    }

    static void objects() throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ObjectOutputStream out = new ObjectOutputStream(bytes);
        out.write(new byte[5000]);
        show("blocks", bytes::size);
        int[] shared = {1};
        out.writeObject("\u00E9".repeat(33_000));
        out.writeUnshared(new Vanishing());
        out.writeObject(shared);
        out.writeObject(shared);
        show("size", bytes::size);
        show("write", () -> { out.writeObject(new Holder()); return null; });
        ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()));
        show("block", () -> in.available() + " " + in.read(new byte[5000]) + " " + in.readNBytes(5000).length);
        show("long", () -> in.readObject().hashCode());
        show("replaced", in::readObject);
        show("unshared", () -> ((int[]) in.readUnshared())[0]);
        show("again", in::readObject);
        show("aborted", in::readObject);
        show("kinds", () -> (Object) out instanceof FilterOutputStream || (Object) in instanceof FilterInputStream);
    }

    static void pipes() throws Exception {
        PipedOutputStream out = new PipedOutputStream();
        PipedInputStream in = new PipedInputStream(out);
        new ObjectOutputStream(out).flush();
        show("available", new ObjectInputStream(in)::available);
        inThread(() -> { out.write(1); return "wrote"; });
        show("read", in::read);
        show("read", in::read);
        out.write(2);
        inThread(in::read);
        show("write", () -> { out.write(3); return null; });

        PipedWriter writer = new PipedWriter();
        PipedReader reader = new PipedReader(writer);
        new Thread(() -> show("thread", () -> { writer.write('a'); writer.flush(); Thread.sleep(1500); return "dies"; })).start();
        show("read", reader::read);
        show("read", reader::read);
    }

    static void files() throws Exception {
        Path file = Files.write(Files.createTempFile("text", null), new byte[] {'A', (byte) 0xE9, '\n'});
        show("lines", () -> Files.lines(file).findFirst());
        show("reader", () -> Files.newBufferedReader(file).readLine());
        show("ascii", () -> Files.readAllLines(file, StandardCharsets.US_ASCII));
        show("latin", () -> Files.writeString(file, "\u20AC", StandardCharsets.ISO_8859_1));
        show("latin", () -> Files.write(file, List.of("a\uD83D\uDE00"), StandardCharsets.ISO_8859_1));
        show("half", () -> Files.write(file, List.of("a\uD83Db")));
        show("honest", () -> Files.readAllLines(Files.writeString(file, "a\uFFFD?")).get(0).length());
        Files.delete(file);
    }

    public static void main(String[] args) throws Exception {
        objects();
        pipes();
        files();
    }
}
