import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Prints library/jdk-names.txt. Its argument is the library's folder. */
public class JdkNames {
    static final List<String> MODULES = List.of("java.base", "java.logging", "java.management", "java.sql",
            "java.instrument", "jdk.management", "jdk.unsupported");

    public static void main(String[] args) throws Exception {
        var lines = new TreeMap<String, String>();
        for (String module : MODULES) {
            Path root = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules", module);
            try (Stream<Path> files = Files.walk(root)) {
                for (Path file : files.toList()) {
                    String name = root.relativize(file).toString().replaceFirst("\\.class$", "");
                    if (!file.toString().endsWith(".class") || !isExported(module, name)) continue;
                    Class<?> type = Class.forName(name.replace('/', '.'), false, ClassLoader.getSystemClassLoader());
                    boolean ours = Files.exists(Path.of(args[0], name.split("\\$")[0] + ".jmem"));
                    if (isVisible(type)) lines.put(name, ours ? " " + String.join(" ", members(type)) : "");
                }
            }
        }
        lines.forEach((name, members) -> System.out.println((name + members).strip()));
    }

    static boolean isExported(String module, String name) {
        String folder = name.substring(0, Math.max(0, name.lastIndexOf('/')));
        return ModuleLayer.boot().findModule(module).orElseThrow().isExported(folder.replace('/', '.'));
    }

    static boolean isVisible(Class<?> type) {
        return type == null || isOpen(type.getModifiers()) && isVisible(type.getEnclosingClass());
    }

    static boolean isOpen(int modifiers) {
        return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
    }

    static Set<String> members(Class<?> type) {
        var names = new TreeSet<String>();
        for (Member[] members : List.<Member[]>of(type.getMethods(), type.getDeclaredMethods(), type.getFields(),
                type.getDeclaredFields())) {
            for (Member member : members) {
                boolean everywhere = member.getDeclaringClass() == Object.class && type != Object.class;
                if (isOpen(member.getModifiers()) && !everywhere) names.add(member.getName());
            }
        }
        return names;
    }
}
