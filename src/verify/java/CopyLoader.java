package jmem;

import java.io.DataInputStream;
import java.io.IOException;

/** The loader that loadCopy makes for each copy of a class. */
final class CopyLoader extends ClassLoader {
    private static String lastName;
    private static byte[] lastBytes;

    private CopyLoader() {}

    @SuppressWarnings("unchecked")
    static synchronized <T> Class<T> copy(Class<T> original) {
        if (!original.getName().equals(lastName)) {
            lastBytes = bytesOf(original.getName());
            lastName = original.getName();
        }
        return (Class<T>) new CopyLoader().defineClass(lastName, lastBytes, 0, lastBytes.length);
    }

    private static byte[] bytesOf(String name) {
        try (DataInputStream in = new DataInputStream(getSystemResourceAsStream(name.replace('.', '/').concat(".class")))) {
            byte[] bytes = new byte[in.available()];
            in.readFully(bytes);
            return bytes;
        } catch (IOException unreadable) {
            throw new IllegalStateException(unreadable);
        }
    }
}
