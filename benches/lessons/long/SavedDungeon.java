// Object serialization: a whole web of objects is stored, cycles and sharing included.
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Externalizable;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectInput;
import java.io.ObjectInputStream;
import java.io.ObjectOutput;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

public class SavedDungeon {
    static class Scenery {
        String light = "dark";

        Scenery() { System.out.println("  Scenery()"); }
    }

    static class Room extends Scenery implements Serializable {
        private static final long serialVersionUID = 1L;
        final String name;
        final List<Room> exits = new ArrayList<>();
        transient int visits;
        transient String sign;

        Room(String name) {
            this.name = name;
        }

        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            in.defaultReadObject();
            sign = "Welcome back to the " + name;
        }
    }

    public static class Hero implements Externalizable {
        private static final long serialVersionUID = 1L;
        int gold;
        Room at;

        public Hero() { System.out.println("  Hero()"); }

        @Override public void writeExternal(ObjectOutput out) throws IOException {
            out.writeInt(gold);
            out.writeObject(at);
        }

        @Override public void readExternal(ObjectInput in)
                throws IOException, ClassNotFoundException {
            gold = in.readInt();
            at = (Room) in.readObject();
        }
    }

    public static void main(String[] args) throws IOException, ClassNotFoundException {
        Room hall = new Room("hall");
        Room crypt = new Room("crypt");
        hall.exits.add(crypt);
        crypt.exits.add(hall);
        hall.visits = 9;
        hall.light = "torchlit";
        Hero hero = new Hero();
        hero.at = hall;
        hero.gold = 10;

        ByteArrayOutputStream save = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(save)) {
            out.writeObject(hero);
            hero.gold = 99;
            out.writeObject(hero); // only a back reference is written
            out.reset();
            out.writeObject(hero);
        }
        System.out.println("restoring");
        try (var in = new ObjectInputStream(new ByteArrayInputStream(save.toByteArray()))) {
            Hero a = (Hero) in.readObject();
            Hero b = (Hero) in.readObject();
            Hero c = (Hero) in.readObject();
            System.out.println(a.gold + " " + b.gold + " " + c.gold);
            System.out.println("a == b " + (a == b) + ", a == c " + (a == c));
            System.out.println("cycle kept: " + (a.at.exits.get(0).exits.get(0) == a.at));
            System.out.println(a.at.sign + ", " + a.at.light + ", visits " + a.at.visits);
        }
        try (var out = new ObjectOutputStream(new ByteArrayOutputStream())) {
            out.writeObject(new Scenery());
        } catch (NotSerializableException e) {
            System.out.println("cannot save " + e.getMessage());
        }
    }
}
