// BUG is `descriptor`, `order`, `size`, `noise` or empty. STATE is the state to give.

import java.util.*;

class FilesAdapter extends PathfrontValues {
    private final String bug = System.getenv().getOrDefault("BUG", "");
    private final Set<Long> used = new HashSet<>();
    private int orders;

    List<Output> reset() {
        used.clear();
        orders = 0;
        return List.of();
    }

    String state() {
        return System.getenv().getOrDefault("STATE", "");
    }

    List<Output> onOpen() {
        long fd = 3;
        while (used.contains(fd) && !bug.equals("descriptor")) {
            fd++;
        }
        used.add(fd);
        return List.of(output("opened", fd));
    }

    List<Output> onClose(Object f) {
        return List.of(used.remove((Long) f) ? output("closed") : output("bad", f));
    }

    List<Output> onOrder() {
        orders += bug.equals("order") ? 0 : 1;
        return List.of(output("ordered", 4e9 + orders));
    }

    List<Output> onSize() {
        return List.of(output("measured", bug.equals("size") ? 2e9 + 1 : 2e9, 2000000000));
    }

    List<Output> onIdle() {
        return bug.equals("noise") ? List.of(output("closed")) : List.of();
    }
}
