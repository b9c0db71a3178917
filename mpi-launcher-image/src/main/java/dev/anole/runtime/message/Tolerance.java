package dev.anole.runtime.message;

/** Whether a rank's MPI library can go on after the death of a peer. */
public enum Tolerance {
  /** It can, or nothing shows that it cannot. */
  ASSUMED(""),
  MPICH_FAMILY(" uses MPICH or one of its family; use recovery: Restart"),
  ULFM_ABSENT(" uses an Open MPI that is older or was built without it; use recovery: Restart"),
  ULFM_OFF(" has it switched off; take away the setting mpi_ft_enable, or use recovery: Restart");

  private final String lack;

  Tolerance(String lack) {
    this.lack = lack;
  }

  /** Goes on from a rank's name to say why it cannot, and what to do. */
  public String lack() {
    return lack;
  }
}
