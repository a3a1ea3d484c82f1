import java.lang.invoke.MethodType;
import java.lang.reflect.Executable;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.TreeSet;

/** Prints each public or protected constructor and method that the named classes declare. */
public class JdkOverloads {
    public static void main(String[] classes) {
        var lines = new TreeSet<String>();
        for (String name : classes) {
            Class<?> type = find(name.replace('/', '.'));
            if (type == null) continue;
            for (Executable[] all : List.<Executable[]>of(type.getDeclaredConstructors(), type.getDeclaredMethods())) {
                for (Executable it : all) {
                    if (it.isSynthetic() || (it.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) == 0) continue;
                    String descriptor = MethodType.methodType(void.class, it.getParameterTypes()).descriptorString();
                    String member = it.getName().equals(type.getName()) ? "<init>" : it.getName();
                    lines.add(name + " " + member + " " + descriptor.replace(")V", it.isVarArgs() ? ")..." : ")"));
                }
            }
        }
        lines.forEach(System.out::println);
    }

    static Class<?> find(String name) {
        try {
            return Class.forName(name, false, ClassLoader.getSystemClassLoader());
        } catch (ClassNotFoundException ofAnotherRelease) {
            return null;
        }
    }
}
