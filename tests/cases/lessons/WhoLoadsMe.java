// jdk: 8
package jvm.loading;
public class WhoLoadsMe {
    static class Parent { static int a = 1; static { System.out.println("父类初始化"); } }
    static class Child extends Parent { static final String C = "常量"; static { System.out.println("子类初始化"); } }
    public static void main(String[] args) throws Exception {
        ClassLoader cl = WhoLoadsMe.class.getClassLoader();
        while (cl != null) { System.out.println(cl.getClass().getName()); cl = cl.getParent(); }
        System.out.println(String.class.getClassLoader());
        Class<?> c = ClassLoader.getSystemClassLoader().loadClass("jvm.loading.WhoLoadsMe$Child");
        System.out.println("已加载 " + c.getSimpleName() + Child.C);
        System.out.println(Child.a);
        Class.forName("jvm.loading.WhoLoadsMe$Child");
        System.out.println(c.newInstance() instanceof Parent);
    }
}
