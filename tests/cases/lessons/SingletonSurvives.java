// jdk: 8
import java.io.*;
public class SingletonSurvives {
    static class Elvis implements Serializable {
        static final Elvis INSTANCE = new Elvis();
        private Elvis() { System.out.println("constructed"); }
        private Object readResolve() throws ObjectStreamException { return INSTANCE; }
    }
    enum Better { INSTANCE }
    @SuppressWarnings("unchecked")
    static <T> T copy(T t) throws Exception {
        ByteArrayOutputStream b = new ByteArrayOutputStream();
        ObjectOutput out = new ObjectOutputStream(b);
        out.writeObject(t); out.close();
        return (T) new ObjectInputStream(new ByteArrayInputStream(b.toByteArray())).readObject();
    }
    public static void main(String[] args) throws Exception {
        System.out.println(copy(Elvis.INSTANCE) == Elvis.INSTANCE);
        System.out.println(copy(Better.INSTANCE) == Better.INSTANCE);
        java.lang.reflect.Constructor<Better> c = Better.class.getDeclaredConstructor(String.class, int.class);
        c.setAccessible(true);
        try { c.newInstance("X", 1); } catch (IllegalArgumentException e) { System.out.println(e.getMessage()); }
    }
}
