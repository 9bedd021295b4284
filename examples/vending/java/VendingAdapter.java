// The adapter for models/vending.efsm, filled in for TeaMachine.java.

import java.util.*;

class VendingAdapter extends PathfrontValues {
    private final List<Output> seen = new ArrayList<>();
    private TeaMachine machine;

    List<Output> reset() {
        machine = new TeaMachine((event, details) -> seen.add(output(event, details)));
        return outputs();
    }

    String state() {
        return "";
    }

    List<Output> onCreate() {
        machine.switchOn();
        return outputs();
    }

    List<Output> onCoin() {
        machine.insertCoin();
        return outputs();
    }

    List<Output> onSetPrice(long p) {
        machine.setPrice(p);
        return outputs();
    }

    List<Output> onInsertLcups(long nl) {
        machine.loadCups("large", nl);
        return outputs();
    }

    List<Output> onInsertScups(long ns) {
        machine.loadCups("small", ns);
        return outputs();
    }

    List<Output> onLargeCup() {
        machine.choose("large");
        return outputs();
    }

    List<Output> onSmallCup() {
        machine.choose("small");
        return outputs();
    }

    List<Output> onSugar() {
        machine.addSugar();
        return outputs();
    }

    List<Output> onTea() {
        machine.brew();
        return outputs();
    }

    List<Output> onCancel() {
        machine.cancel();
        return outputs();
    }

    List<Output> onDispose() {
        machine.scrap();
        return outputs();
    }

    private List<Output> outputs() {
        List<Output> outputs = List.copyOf(seen);
        seen.clear();
        return outputs;
    }
}
