// jdk: 17 21 25
import java.io.*;
import java.security.MessageDigest;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.function.*;

public class SerialFormsInFull {
    static void show(Callable<Object> action) {
        try {
            System.out.println(action.call());
        } catch (Exception e) {
            System.out.println(e);
        }
    }

    static byte[] bytes(Object object) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(object);
        }
        return bytes.toByteArray();
    }

    static ObjectInputStream in(byte[] bytes) throws IOException { return new ObjectInputStream(new ByteArrayInputStream(bytes)); }
    static <T> T copy(T object) throws Exception { return (T) in(bytes(object)).readObject(); }

    static class Plain implements Serializable, Comparable<Plain> {
        static List<String> shared = new ArrayList<>();
        protected int number = 7;
        private transient String hidden;
        long[] more = {1};
        Thread.State state = Thread.State.NEW;

        public int compareTo(Plain other) { return 0; }
        private void secret() {}
        static synchronized void other(String... words) {}
    }

    static class Renamed implements Serializable {
        private static final long serialVersionUID = 1;
        private static final ObjectStreamField[] serialPersistentFields = {new ObjectStreamField("text", String.class), new ObjectStreamField("size", int.class)};
        String word = "word";

        private void writeObject(ObjectOutputStream out) throws IOException {
            out.putFields().put("text", word);
            out.writeFields();
            out.writeInt(5);
        }

        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            ObjectInputStream.GetField fields = in.readFields();
            word = fields.get("text", null) + " " + fields.get("size", -1);
            in.registerValidation(() -> System.out.println("validated"), 0);
            try {
                in.readObject();
            } catch (OptionalDataException e) {
                word += " " + e.length;
            }
        }
    }

    record Range(int low, int high) implements Serializable {
        Range {
            if (low > high) throw new IllegalArgumentException(low + " > " + high);
        }
    }

    static class Trouble extends Exception {
        final int code = 4;

        Trouble() { super("trouble", new IllegalStateException("below")); }
    }

    public static void main(String[] args) throws Exception {
        for (Class<?> type : new Class<?>[] {Plain.class, Renamed.class, Range.class, Trouble.class, int[].class, Integer.class, String.class}) {
            show(() -> ObjectStreamClass.lookup(type) + " " + Arrays.toString(ObjectStreamClass.lookup(type).getFields()));
        }
        show(() -> Arrays.hashCode(bytes(new Object[] {new Plain(), new Renamed(), 5, Plain.class, new StringBuilder("ab"), new Date(1)})));
        show(() -> copy(new Renamed()).word + copy(new StringBuilder("text")).append(1) + copy(String.class));
        show(() -> copy(new Trouble()).getCause() + " " + copy(new Trouble()).getStackTrace()[0].getMethodName());
        int offset = 3;
        show(() -> copy((IntUnaryOperator & Serializable) x -> x + offset).applyAsInt(4));
        byte[] range = bytes(new Range(1, 2)), plain = bytes(new Plain());
        range[range.length - 1] = 9;
        show(() -> in(range).readObject());
        byte[] stale = plain.clone();
        stale[8 + Plain.class.getName().length()]++;
        show(() -> in(stale).readObject());
        for (String patterns : new String[] {"!SerialFormsInFull$Plain", "Serial*;java.base/*;!*", "Serial*;!*", "maxdepth=1", "maxarray=1"}) {
            ObjectInputStream in = in(plain);
            in.setObjectInputFilter(ObjectInputFilter.Config.createFilter(patterns));
            show(() -> in.readObject().getClass());
        }
        ObjectInputStream watched = in(bytes(new Object[] {new Plain(), 1, "s"}));
        watched.setObjectInputFilter(info -> {
            System.out.println(info.serialClass() + " " + info.arrayLength() + " " + info.depth() + " " + info.references() + " " + info.streamBytes());
            return ObjectInputFilter.Status.UNDECIDED;
        });
        watched.readObject();
        for (String algorithm : new String[] {"MD5", "SHA-1", "SHA-256", "ROT13"}) {
            show(() -> String.format("%02x", MessageDigest.getInstance(algorithm).digest("lesson".repeat(10).getBytes())[5]));
        }
        show(() -> UUID.nameUUIDFromBytes(new byte[] {1, 2}));
    }
}
