// jdk: 17
package edu.cs.loading;

public class InitFailure {
    static class Config {
        static final int VERSION = 3;
        static final int PORT = Integer.parseInt("eighty");
    }

    public static void main(String[] args) throws Exception {
        System.out.println("version " + Config.VERSION);
        Class<?> c = Class.forName("edu.cs.loading.InitFailure$Config", false, InitFailure.class.getClassLoader());
        System.out.println("loaded " + c.getCanonicalName());
        for (int attempt = 1; attempt <= 2; attempt++) {
            try {
                System.out.println(Config.PORT);
            } catch (LinkageError e) {
                System.out.println(attempt + ": " + e);
                Throwable cause = e.getCause();
                System.out.println("   cause: " + (cause == null ? "none" : cause.getClass().getName()));
            }
        }
    }
}
