// Written by Pathfront. The next export replaces this file; your part is in STEMAdapter.java.

import java.util.*;

/** Sends inputs to the adapter by the names that they have in the model. */
class STEMDriver extends PathfrontValues {
    /** The nanoseconds for which a reply that lacks an output waits for one to be said unasked. */
    private static final long PATIENCE = 250_000_000;

    private STEMAdapter adapter = new STEMAdapter();
    private Tokens tokens = new Tokens();
    private final Queue<Output> told = new java.util.concurrent.ConcurrentLinkedQueue<>();
    private boolean gaveState;
    private boolean followsThePlan = true;

    /** What the adapter says unasked counts toward the next reply, unless this driver has a listener. */
    Reply reset() throws Exception {
        told.clear();
        adapter.listener = listener != null ? listener : told::add;
        return replyWith(adapter.reset());
    }

    Reply send(String input, Object... arguments) throws Exception {
        Object[] outgoing = Arrays.stream(arguments).map(tokens::outgoing).toArray();
        return replyWith(dispatch(input, outgoing));
    }

    /**
     * A value that the system chooses. Where a test first expects it, it is remembered, and must differ from the
     * earlier ones of its place. Later it is compared, or sent back. Number 0 is one that was never issued.
     */
    Placeholder token(long number, String place) {
        return new Placeholder(tokens, number, place);
    }

    Placeholder token(long number) {
        return token(number, null);
    }

    Placeholder anything() {
        return new Placeholder(null, 0, null);
    }

    /** The replies that the model allows. The test can go on only after the first. */
    Allowed allowed(Reply... replies) {
        return new Allowed(List.of(replies), isFirst -> followsThePlan = isFirst);
    }

    boolean followsThePlan() {
        return followsThePlan;
    }

    /** From the next step on, the system may give the values of these tokens again. */
    void release(Long... numbers) {
        Collections.addAll(tokens.released, numbers);
    }

    /** The next step sends a wrong token. If that has the other's value, one never issued goes in its place. */
    void avoid(long wrong, long other) {
        tokens.avoid(wrong, other);
    }

    boolean hasSeenAToken() {
        return Tokens.lastSeen != null;
    }

    boolean gaveState() {
        return gaveState;
    }

    /** Takes a new adapter, as each test does. */
    void startOver() {
        adapter = new STEMAdapter();
        tokens = new Tokens();
        gaveState = false;
    }

    private List<Output> takeUnasked() {
        List<Output> taken = new ArrayList<>();
        while (!told.isEmpty()) {
            taken.add(told.remove());
        }
        return taken;
    }

    private List<Output> awaitUnasked(long deadline) {
        while (System.nanoTime() - deadline < 0) {
            java.util.concurrent.locks.LockSupport.parkNanos(5_000_000);
            if (!told.isEmpty()) {
                return takeUnasked();
            }
        }
        return List.of();
    }

    private Reply replyWith(List<Output> outputs) throws Exception {
        List<Output> all = takeUnasked();
        all.addAll(outputs);
        long deadline = System.nanoTime() + PATIENCE;
        Reply given = new Reply(List.copyOf(all), Objects.requireNonNullElse(adapter.state(), ""),
                all.size() - outputs.size(), tokens, () -> awaitUnasked(deadline));
        gaveState |= !given.state().isEmpty();
        return given;
    }

    private List<Output> dispatch(String input, Object[] arguments) throws Exception {
        switch (input) {
            // @inputs@
            default:
                throw new IllegalArgumentException("the model has no input " + input);
        }
    }
}
