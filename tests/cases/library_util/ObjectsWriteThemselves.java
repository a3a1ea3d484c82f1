// jdk: 7 8 11 17 21 25
import java.io.*;

public class ObjectsWriteThemselves {
    static class Base implements Serializable {
        private static final long serialVersionUID = 1;
        int skipped = 1;
    }

    public static class Note extends Base implements Externalizable {
        private static final long serialVersionUID = 2;
        String text = "blank";
        Object next;

        public Note() { System.out.println("constructed"); }

        public void writeExternal(ObjectOutput out) throws IOException {
            out.writeUTF(text);
            out.writeObject(next);
            out.writeInt(7);
        }

        public void readExternal(ObjectInput in) throws IOException, ClassNotFoundException {
            text = in.readUTF();
            next = in.readObject();
        }

        private void writeObject(ObjectOutputStream out) { System.out.println("never called"); }
    }

    static class Hidden extends Note {
        private static final long serialVersionUID = 3;

        Hidden() {}
    }

    public static void main(String[] args) throws Exception {
        Note note = new Note();
        note.text = "kept";
        note.skipped = 2;
        note.next = note;
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ObjectOutputStream out = new ObjectOutputStream(bytes);
        out.writeObject(note);
        out.writeObject("after");
        out.writeObject(new Hidden());
        out.close();
        for (byte it : bytes.toByteArray()) System.out.printf("%02x", it);
        System.out.println();

        ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()));
        Note copy = (Note) in.readObject();
        System.out.println(copy.text + " " + copy.skipped + " " + (copy.next == copy) + " " + in.readObject());
        try {
            in.readObject();
        } catch (InvalidClassException refused) {
            System.out.println(refused);
        }
    }
}
