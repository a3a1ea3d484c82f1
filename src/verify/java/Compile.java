package jmem;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;

/** Runs javac once for each file of arguments, in one JVM. What a run rejects goes beside its file. */
public final class Compile {
    private Compile() {}

    public static void main(String[] files) throws IOException {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        for (String file : files) {
            File errors = new File(file + ".errors");
            int status;
            try (OutputStream out = new FileOutputStream(errors)) {
                status = javac.run(null, out, out, "@" + file);
            }
            if (status == 0 && !errors.delete()) throw new IOException("can't delete " + errors);
        }
    }
}
