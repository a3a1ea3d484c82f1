// jdk: 8
package com.journaldev.test;
public class BalloonSwap {
    static class Balloon { private String color; Balloon(String c) { color = c; } String getColor() { return color; } void setColor(String c) { color = c; } }
    public static void main(String[] args) { // Line 1
        Balloon red = new Balloon("Red"), blue = new Balloon("Blue");
        swap(red, blue); System.out.println("red color=" + red.getColor());
        foo(blue); System.out.println("blue color=" + blue.getColor());
    }
    private static void foo(Balloon b) { b.setColor("Red"); b = new Balloon("Green"); b.setColor("Blue"); }
    public static <T> void swap(T o1, T o2) { T temp = o1; o1 = o2; o2 = temp; }
}
