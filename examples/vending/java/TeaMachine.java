import java.util.HashMap;
import java.util.Map;

/** A tea machine to try exported tests on. With TEA_BUG set in the environment, it swallows coins when out of cups. */
class TeaMachine {
    interface Listener {
        void happened(String event, Object... details);
    }

    private static final int COIN = 25;

    private final Listener listener;
    private final Map<String, Long> cups = new HashMap<>();
    private boolean on;
    private boolean scrapped;
    private boolean paid;
    private boolean sweet;
    private long price;
    private long credit;
    private String size;
    private String ranOutOf;

    TeaMachine(Listener listener) {
        this.listener = listener;
    }

    void switchOn() {
        on = !scrapped;
    }

    void scrap() {
        if (isIdle()) {
            on = false;
            scrapped = true;
        }
    }

    void setPrice(long cents) {
        if (isIdle()) {
            price = cents;
        }
    }

    void loadCups(String kind, long count) {
        if (isIdle() || kind.equals(ranOutOf)) {
            cups.merge(kind, count, Long::sum);
            ranOutOf = null;
        }
    }

    void insertCoin() {
        if (paid || (ranOutOf != null && System.getenv("TEA_BUG") == null)) {
            listener.happened("returnCoin");
        } else if (isIdle() && price > 0) {
            credit += COIN;
            if (credit >= price) {
                paid = true;
                credit = 0;
                size = null;
                sweet = false;
            }
        }
    }

    void choose(String kind) {
        size = kind;
    }

    void addSugar() {
        sweet = true;
    }

    void cancel() {
        if (paid) {
            paid = false;
            listener.happened("refund");
        }
    }

    void brew() {
        if (paid && cups.getOrDefault(size, 0L) > 0) {
            listener.happened("serve", size, sweet);
            paid = false;
            ranOutOf = cups.merge(size, -1L, Long::sum) == 0 ? size : null;
        }
    }

    private boolean isIdle() {
        return on && !paid && ranOutOf == null;
    }
}
