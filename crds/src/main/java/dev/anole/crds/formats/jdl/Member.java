package dev.anole.crds.formats.jdl;

import java.util.List;

/**
 * One job that a file describes.
 *
 * @param label its node's name or its parameter; empty if the file is a single job
 * @param after the labels of the members that it waits for
 */
record Member(String label, Description job, List<String> after) {
  static final List<String> JOB_TYPES = List.of("Normal", "MPICH", "Parametric", "Interactive");

  static String jobType(Description job) {
    return job.choice("JobType", JOB_TYPES);
  }

  String jobType() {
    return jobType(job);
  }
}
