// As lockers_adapter.py.

import java.util.*;

class LockersAdapter extends PathfrontValues {
    private final Random random = new Random();
    private final List<Object> keys = new ArrayList<>();
    private final String bug = System.getenv("BUG");
    private long left;

    List<Output> reset() {
        return List.of();
    }

    String state() {
        return "";
    }

    List<Output> onRent() {
        keys.add(draw());
        left = 900_000;
        return List.of(output("rented", fields("key", keys.get(keys.size() - 1), "printed", random.nextInt())));
    }

    List<Output> onOpen(Map<?, ?> slip) {
        Object key = keys.get(0).getClass().cast(slip.get("key"));
        if (key instanceof String text) {
            UUID.fromString(text);
        }
        if ("stale".equals(bug) ? keys.contains(key) : key.equals(keys.get(keys.size() - 1))) {
            return List.of(output("opened", "echo".equals(bug) ? draw() : key));
        }
        return List.of(output("refused", key));
    }

    List<Output> onAudit(List<?> claimed) {
        return List.of(output("known", List.copyOf(keys), keys.contains(claimed.get(0))));
    }

    List<Output> onWait(long ms) {
        boolean expires = left > 0 && left <= ms;
        left -= ms;
        return expires ? List.of(output("expired")) : List.of();
    }

    private Object draw() {
        return System.getenv("KEYS").equals("text") ? UUID.randomUUID().toString() : (Object) random.nextLong();
    }
}
