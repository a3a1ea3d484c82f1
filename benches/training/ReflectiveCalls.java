// Shows constructing objects, setting fields and calling methods through reflection.
import java.lang.reflect.*;

public class ReflectiveCalls {
    public static class Rectangle {
        private int width;
        private int height;
        public Rectangle(int width) { this.width = width; }
        public int scaledArea(int factor) { return width * height * factor; }
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        Constructor<Rectangle> constructor = Rectangle.class.getConstructor(int.class);
        Method area = Rectangle.class.getMethod("scaledArea", int.class);
        Field height = Rectangle.class.getDeclaredField("height");
        height.setAccessible(true);
        long checksum = 0;
        for (int i = 0; i < 180_000; i++) {
            Object shape = constructor.newInstance(i % 200);
            height.setInt(shape, i % 31);
            checksum += (Integer) area.invoke(shape, i % 5);
        }
        System.out.println(checksum);
    }
}
