// jdk: 8
public class ParentDelegation {
    public static void main(String[] args) throws Exception {
        ClassLoader my = new ClassLoader() {
            @Override protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException { System.out.println("委派 " + name); return super.loadClass(name, resolve); }
        };
        System.out.println(my.loadClass("java.util.ArrayList").getClassLoader());
        System.out.println(my.loadClass("ParentDelegation") == ParentDelegation.class);
        try { Class.forName("com.mysql.jdbc.Driver", true, my); } catch (ClassNotFoundException e) { System.out.println(e); }
        System.out.println(Thread.currentThread().getContextClassLoader() == my.getParent());
        System.out.println(int[].class.getClassLoader() + " " + new ParentDelegation[0].getClass().getSuperclass());
    }
}
