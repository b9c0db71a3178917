package dev.anole.client.files;

import java.nio.file.Path;

/**
 * A file or folder of this machine that goes into a sandbox.
 *
 * @param target its path in the job's folder, with "/" between names; empty for that folder itself
 * @param executable whether it must be a program, whatever its mode is here
 * @param place where the user has named it, such as "job.jdl:3:17"
 */
public record SandboxSource(Path path, String target, boolean executable, String place) {}
