package dev.anole.protocol.plan;

/**
 * One worker that a job holds or asks for.
 *
 * @param number identifies both the worker and the request for it. A job never uses one twice, so a
 *     repeated request cannot double a worker and a lost worker cannot come back
 * @param spare whether it idles until a spawn or a restart needs it
 * @param joined whether its agent has been seen running
 */
public record Grant(int number, String pool, boolean spare, boolean joined) {}
