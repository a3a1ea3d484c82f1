// jdk: 8
// flags: -Xss256k
package cn.itcast.jvm.t1.stack;
import java.util.*;
/** 循环引用导致 toString 栈溢出 */
public class CyclicToString {
    static class Emp { String name; Dept dept; @Override public String toString() { return "Emp{" + name + ", " + dept + '}'; } }
    static class Dept { List<Emp> emps; @Override public String toString() { return "Dept{" + emps + '}'; } }
    public static void main(String[] args) {
        Dept d = new Dept(); Emp e = new Emp(); e.name = "zhang"; e.dept = d; d.emps = Arrays.asList(e);
        try { System.out.println(d); }
        catch (StackOverflowError err) { System.out.println("栈溢出 " + err.getMessage() + " " + err.getStackTrace().length); }
    }
}
