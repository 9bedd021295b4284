// SCRIPT has the replies to `go`, such as `id:7 last:7|!id:8`. What has a `!` is said unasked, a `~` later.

import java.util.*;
import java.util.concurrent.*;
import java.util.regex.Pattern;

class ChoicesAdapter extends PathfrontValues {
    private final Iterator<String> replies = List.of(System.getenv("SCRIPT").split("[|]", -1)).iterator();

    List<Output> reset() {
        return List.of();
    }

    String state() {
        return "";
    }

    List<Output> onGo() {
        List<Output> outputs = new ArrayList<>();
        for (var word = Pattern.compile("([!~]?)(\\w+):(\\d+)").matcher(replies.next()); word.find();) {
            Output given = output(word.group(2), Long.valueOf(word.group(3)));
            if (word.group(1).isEmpty()) {
                outputs.add(given);
            } else if (word.group(1).equals("~")) {
                CompletableFuture.delayedExecutor(10, TimeUnit.MILLISECONDS).execute(() -> unasked(given));
            } else {
                unasked(given);
            }
        }
        return outputs;
    }

    List<Output> onIdle() {
        return List.of();
    }
}
