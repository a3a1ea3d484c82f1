// jdk: 8 25
import java.io.*;
import java.util.*;

public class ObjectStreams {
    static class Base {
        int inherited = 1;

        Base() { System.out.println("Base()"); }
    }

    static class Node extends Base implements Serializable {
        private static final long serialVersionUID = 7;
        Node next = this;
        double weight = 1.5;
        char[] letters = {'a'};
        Thread.State state = Thread.State.NEW;
        transient int extra = 9;

        private void writeObject(ObjectOutputStream out) throws IOException {
            out.defaultWriteObject();
            out.writeInt(extra);
            out.writeObject("never read");
        }

        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            in.defaultReadObject();
            extra = in.readInt() + 1;
        }
    }

    static Object copy(Object object) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeUTF("first");
            out.writeObject(object);
            out.writeObject(object);
            out.reset();
            out.writeObject(object);
        }
        ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()));
        System.out.println(bytes.size() + in.readUTF() + (in.readObject() == in.readObject()));
        return in.readObject();
    }

    public static void main(String[] args) throws Exception {
        Node node = new Node();
        node.inherited = 2;
        node = (Node) copy(node);
        System.out.println((node.next == node) + " " + node.inherited + node.weight + node.letters[0] + node.state + node.extra);
        List<Object> list = new ArrayList<>(Arrays.asList(1, "two", 3L, null));
        Map<String, Object> map = new LinkedHashMap<>();
        map.put("z", new LinkedList<>(list));
        map.put("a", new HashSet<>(list));
        System.out.println(copy(list) + " " + copy(map) + copy(new TreeMap<>(map)) + ((Date) copy(new Date(5))).getTime());
        try {
            copy(new Object[] {new Object()});
        } catch (NotSerializableException e) {
            System.out.println(e);
        }
    }
}
