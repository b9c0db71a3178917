import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;

/**
 * usage: java MakeCacheable.java JAR...
 *
 * <p>The JVM's start-up cache leaves out classes from signed jars (Bouncy Castle) and classes that
 * have no stack maps (picocli, which is built for Java 5). This rewrites the jars to have neither.
 */
void main(String[] jars) throws IOException {
  for (String jar : jars) {
    Path path = Path.of(jar);
    try (URLClassLoader classes = new URLClassLoader(new URL[] {path.toUri().toURL()})) {
      ClassFile files =
          ClassFile.of(
              ClassFile.StackMapsOption.GENERATE_STACK_MAPS,
              ClassFile.ClassHierarchyResolverOption.of(
                  ClassHierarchyResolver.ofResourceParsing(classes).cached()));
      ByteArrayOutputStream rewritten = new ByteArrayOutputStream();
      try (ZipInputStream in = new ZipInputStream(Files.newInputStream(path));
          ZipOutputStream out = new ZipOutputStream(rewritten)) {
        for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
          if (!entry.getName().matches("META-INF/[^/]+[.](SF|RSA|DSA|EC)")) {
            ZipEntry copy = new ZipEntry(entry.getName());
            copy.setTimeLocal(entry.getTimeLocal());
            out.putNextEntry(copy);
            out.write(rewrite(entry.getName(), in.readAllBytes(), files));
          }
        }
      }
      Files.write(path, rewritten.toByteArray());
    }
  }
}

byte[] rewrite(String name, byte[] content, ClassFile files) throws IOException {
  if (name.equals(JarFile.MANIFEST_NAME)) {
    Manifest manifest = new Manifest(new ByteArrayInputStream(content));
    manifest.getEntries().clear(); // The signature's digests.
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    manifest.write(text);
    return text.toByteArray();
  } else if (!name.endsWith(".class")) {
    return content;
  }
  ClassModel model = files.parse(content);
  if (model.majorVersion() >= ClassFile.JAVA_6_VERSION) {
    return content;
  }
  // Code that passes through a transform gets its stack maps computed.
  ClassTransform newer =
      (builder, element) ->
          builder.with(
              element instanceof ClassFileVersion
                  ? ClassFileVersion.of(ClassFile.JAVA_7_VERSION, 0)
                  : element);
  return files.transformClass(
      model, newer.andThen(ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL)));
}
