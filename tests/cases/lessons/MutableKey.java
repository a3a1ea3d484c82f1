// jdk: 8
import java.util.*;

// 内存泄漏：修改了参与哈希计算的字段
public class MutableKey {
    static class User {
        int id;
        String name;

        User(int id, String name) { this.id = id; this.name = name; }
        @Override public int hashCode() { return Objects.hash(id, name); }
        @Override public boolean equals(Object o) {
            return o instanceof User && ((User) o).id == id && Objects.equals(name, ((User) o).name);
        }
        @Override public String toString() { return java.text.MessageFormat.format("{0}#{1}", name, id); }
    }

    public static void main(String[] args) {
        Set<User> set = new HashSet<>();
        User u = new User(1001, "李雷");
        Collections.addAll(set, u, new User(1002, "韩梅梅"), new User(1003, "露西"));
        u.name = "李大雷";
        System.out.println("删除成功? " + set.remove(u));
        set.add(u);
        System.out.println(set);
        set.removeIf(x -> x.id == 1001);
        System.out.println(set);
    }
}
