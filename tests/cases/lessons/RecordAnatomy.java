// jdk: 25
import java.util.*;
public class RecordAnatomy {
    record Pixel(int x, byte[] rgb) {}
    static class Base { Base() { describe(); } void describe() {} }
    static class Early extends Base { final String name; Early(String n) { name = Objects.requireNonNull(n); super(); } void describe() { System.out.println(name); } }
    public static void main(String[] args) {
        byte[] rgb = {1, 2, -1};
        System.out.println(new Pixel(1, rgb).equals(new Pixel(1, rgb)) + " " + new Pixel(1, rgb).equals(new Pixel(1, rgb.clone())));
        System.out.println(HexFormat.of().formatHex(rgb));
        new Early("set before super");
    }
}
