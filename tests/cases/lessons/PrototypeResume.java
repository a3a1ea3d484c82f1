// jdk: 8
import java.util.*;
public class PrototypeResume implements Cloneable {
    String name; Date born = new Date(86400000L); ArrayList<String> jobs = new ArrayList<>();
    @SuppressWarnings("unchecked") public PrototypeResume clone() {
        try { PrototypeResume r = (PrototypeResume) super.clone(); r.jobs = (ArrayList<String>) jobs.clone(); return r; } catch (CloneNotSupportedException e) { throw new AssertionError(e); }
    }
    public static void main(String[] args) {
        PrototypeResume a = new PrototypeResume(); a.name = "大鸟"; Collections.addAll(a.jobs, "XX公司");
        PrototypeResume b = a.clone(); b.jobs.add("YY企业"); b.born.setYear(99);
        System.out.println(a.jobs + " " + b.jobs + " " + (a.name == b.name) + " " + a.born.getYear());
    }
}
