// Written by Pathfront. The next export replaces this file.

import java.math.BigDecimal;
import java.util.*;
import java.util.stream.IntStream;

/** What the tests and their adapter share. */
class PathfrontValues {
    /** Outputs that are alike could be paired in very many orders. A right reply is found long before this. */
    private static final int MOST_DEAD_ENDS = 1000;

    java.util.function.Consumer<Output> listener;

    /** For an adapter: tells what the system says of its own accord. Any thread may call it. */
    void unasked(Output output) {
        listener.accept(output);
    }

    /** Without a name, it stands for its arguments, which are outputs that may come in any order. */
    record Output(String name, List<Object> arguments) {
        @Override
        public boolean equals(Object object) {
            return object instanceof Output other && Objects.equals(name, other.name)
                    && same(arguments, other.arguments, 1e-9);
        }

        @Override
        public int hashCode() {
            return Objects.hashCode(name);
        }

        @Override
        public String toString() {
            return name == null ? arguments + " in any order" : arguments.isEmpty() ? name : name + arguments;
        }
    }

    /** What one step gives. States are compared only if both are known. The first `told` outputs were unasked. */
    record Reply(List<Output> outputs, String state, int told, Tokens tokens,
            java.util.function.Supplier<List<Output>> late) {
        /** Waits a little for more unasked outputs. Null if none comes. */
        Reply grown() {
            List<Output> more = late.get();
            List<Output> all = new ArrayList<>(outputs);
            return all.addAll(told, more) ? new Reply(all, state, told + more.size(), tokens, late) : null;
        }

        @Override
        public boolean equals(Object object) {
            if (object instanceof Reply other && other.outputs.size() < outputs.size()) {
                return equals(other.grown());
            }
            return object instanceof Reply other && (other.told > 0 ? Pairing.exists(this, other)
                    : outputs.equals(other.outputs) && hasTheStateOf(other));
        }

        boolean hasTheStateOf(Reply other) {
            return state.isEmpty() || other.state.isEmpty() || states().equals(other.states());
        }

        /** The active states of several regions are joined by "+", in any order. */
        List<String> states() {
            return Arrays.stream(state.split("[+]")).sorted().toList();
        }

        @Override
        public int hashCode() {
            return outputs.size();
        }

        @Override
        public String toString() {
            return (outputs.isEmpty() ? "no output" : outputs) + (state.isEmpty() ? "" : ", in state " + state);
        }
    }

    /**
     * Pairs expected outputs with actual ones, where what was said unasked may fall between the others. A pairing may
     * bind a token, so a wrong one has to be taken back.
     */
    static class Pairing {
        private record Wanted(Object output, int endOfGroup) {}

        private final List<Wanted> wanted = new ArrayList<>();
        private final Set<Integer> taken = new HashSet<>();
        private final Reply actual;
        private int deadEnds;

        private Pairing(Reply expected, Reply actual) {
            this.actual = actual;
            for (Output each : expected.outputs()) {
                List<Object> group = each.name() == null ? each.arguments() : list(each);
                int end = wanted.size() + group.size();
                group.forEach(output -> wanted.add(new Wanted(output, end)));
            }
        }

        static boolean exists(Reply expected, Reply actual) {
            var pairing = new Pairing(expected, actual);
            return pairing.wanted.size() == actual.outputs().size() && expected.hasTheStateOf(actual)
                    && pairing.goesOn();
        }

        private boolean goesOn() {
            if (taken.size() == wanted.size()) {
                return true;
            }
            Wanted next = wanted.get(taken.size());
            for (int place = 0; place < wanted.size() && deadEnds < MOST_DEAD_ENDS; place++) {
                Output given = actual.outputs().get(place);
                if ((place < actual.told() ? place : place - actual.told()) < next.endOfGroup() && taken.add(place)) {
                    if ((taken.size() < next.endOfGroup() || leavesNoGap())
                            && actual.tokens().attempt(() -> next.output().equals(given) && goesOn())) {
                        return true;
                    }
                    taken.remove(place);
                }
            }
            deadEnds++;
            return false;
        }

        private boolean leavesNoGap() {
            return taken.stream().allMatch(i -> i == 0 || i == actual.told() || taken.contains(i - 1));
        }
    }

    /** Equals any of some replies, and tells `isFirst` whether that was the first. */
    record Allowed(List<Reply> replies, java.util.function.Consumer<Boolean> isFirst) {
        @Override
        public boolean equals(Object object) {
            for (int i = 0; i < replies.size(); i++) {
                if (object instanceof Reply actual && Pairing.exists(replies.get(i), actual)) {
                    isFirst.accept(i == 0);
                    return true;
                }
            }
            return object instanceof Reply actual && equals(actual.grown());
        }

        @Override
        public int hashCode() {
            return 0;
        }

        @Override
        public String toString() {
            return String.join(" or ", replies.stream().map(Reply::toString).toList());
        }
    }

    /** Stands for the token with some number, or without `tokens` for any value. A new one has a place. */
    record Placeholder(Tokens tokens, long number, String place) {
        boolean accepts(Object actual) {
            return tokens == null || tokens.accepts(number, place, actual);
        }

        @Override
        public String toString() {
            if (tokens != null && tokens.given.containsKey(number)) {
                return "<token " + number + ": " + tokens.given.get(number) + ">";
            }
            if (place != null) {
                return "<a new token, which must differ from the earlier ones of " + place + ">";
            }
            return tokens == null ? "<anything>" : number > 0 ? "<a new token>" : "<no token that was given>";
        }
    }

    /** What the system gave for each token of one test. */
    static class Tokens {
        static volatile Object lastSeen; // in any test
        final Set<Long> released = new HashSet<>();
        final Set<Long> avoided = new HashSet<>(); // when they are next sent
        private Map<Long, Object> given = new HashMap<>();
        private final Map<Long, String> places = new HashMap<>();
        private Set<Long> reissued = new HashSet<>(); // their values now stand for later tokens

        boolean accepts(long number, String place, Object actual) {
            if (number <= 0) {
                return !wasGiven(actual);
            }
            if (given.containsKey(number)) {
                return same(given.get(number), actual, 0);
            }
            if (actual == null || actual instanceof Boolean) {
                return false;
            }
            for (var earlier : given.entrySet()) {
                if (!same(earlier.getValue(), actual, 0)) {
                    continue;
                }
                if (released.contains(earlier.getKey())) {
                    reissued.add(earlier.getKey());
                } else if (place != null && place.equals(places.get(earlier.getKey()))) {
                    return false;
                }
            }
            places.put(number, place);
            given.put(number, actual);
            lastSeen = actual;
            return true;
        }

        /** Forgets the tokens that `matches` has accepted, unless it holds. */
        boolean attempt(java.util.function.BooleanSupplier matches) {
            var givenBefore = new HashMap<>(given);
            var reissuedBefore = new HashSet<>(reissued);
            if (matches.getAsBoolean()) {
                return true;
            }
            given = givenBefore;
            reissued = reissuedBefore;
            return false;
        }

        Object outgoing(Object value) {
            if (!(value instanceof Placeholder token)) {
                return eachPart(value, this::outgoing);
            }
            if (avoided.remove(token.number())) {
                return neverIssued();
            }
            if (reissued.remove(token.number())) { // the system would rightly take its value for the later token
                given.put(token.number(), neverIssued());
            }
            return given.containsKey(token.number()) ? given.get(token.number()) : neverIssued();
        }

        void avoid(long wrong, long other) {
            if (java.util.Objects.deepEquals(given.get(wrong), given.get(other))) {
                avoided.add(wrong);
            }
        }

        private Object neverIssued() {
            Object sample = lastSeen;
            return IntStream.range(0, 2 * given.size() + 2).mapToObj(attempt -> lookalike(sample, attempt))
                    .filter(other -> !same(other, sample, 0) && !wasGiven(other)).findFirst().orElse("never-issued");
        }

        private boolean wasGiven(Object value) {
            return given.values().stream().anyMatch(each -> same(each, value, 0));
        }

        /** Another value of the same type and shape. */
        private static Object lookalike(Object sample, int attempt) {
            if (sample instanceof String string) {
                char[] text = string.toCharArray();
                int rest = attempt;
                for (int i = text.length - 1; i >= Math.max(text.length / 2, text.length - 8); i--) {
                    for (String kin : List.of("0123456789", "abcdef", "ABCDEF", "ghijklmnopqrstuvwxyz",
                            "GHIJKLMNOPQRSTUVWXYZ")) {
                        if (kin.indexOf(text[i]) >= 0) {
                            text[i] = kin.charAt((kin.indexOf(text[i]) + kin.length() / 2 + rest) % kin.length());
                            rest /= kin.length();
                        }
                    }
                }
                return new String(text) + (rest == 0 ? "" : attempt);
            }
            long step = 1_000_000 + attempt; // far ahead of where a counter will be
            if (sample instanceof Number number && isWhole(number)) {
                long whole = number.longValue();
                long other = Math.abs(number.doubleValue()) < step + 1_000_000 ? whole + step : whole ^ step;
                return sample instanceof Integer ? (Object) (int) other : (Object) other;
            }
            return sample instanceof Double ? step + 0.5 : eachPart(sample, part -> lookalike(part, attempt));
        }

        private static Object eachPart(Object value, java.util.function.UnaryOperator<Object> change) {
            if (value instanceof Map<?, ?> fields) {
                Map<Object, Object> changed = new LinkedHashMap<>(fields);
                changed.replaceAll((name, part) -> change.apply(part));
                return changed;
            }
            return value instanceof List<?> items ? list(items.stream().map(change).toArray()) : value;
        }
    }

    static Reply reply(String state, Output... outputs) {
        return new Reply(List.of(outputs), state, 0, null, List::of);
    }

    static Output output(String name, Object... arguments) {
        return new Output(name, list(arguments));
    }

    static Output anyOrder(Output... outputs) {
        return new Output(null, list((Object[]) outputs));
    }

    static List<Object> list(Object... items) {
        return Arrays.asList(items);
    }

    /** fields("size", "large", "shots", 2) */
    static Map<Object, Object> fields(Object... namesAndValues) {
        Map<Object, Object> fields = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            fields.put(namesAndValues[i], namesAndValues[i + 1]);
        }
        return fields;
    }

    /** Whether `b` will do where `a` is expected. A real may be off by the fraction `rounding`; an int must be exact. */
    private static boolean same(Object a, Object b, double rounding) {
        if (a instanceof Placeholder x) {
            return x.accepts(b);
        }
        if (b instanceof Placeholder y) {
            return y.accepts(a);
        }
        if (a instanceof List<?> x && b instanceof List<?> y) {
            return x.size() == y.size()
                    && IntStream.range(0, x.size()).allMatch(i -> same(x.get(i), y.get(i), rounding));
        }
        if (a instanceof Map<?, ?> x && b instanceof Map<?, ?> y) {
            return x.keySet().equals(y.keySet())
                    && x.keySet().stream().allMatch(key -> same(x.get(key), y.get(key), rounding));
        }
        if (a instanceof Number x && b instanceof Number y) {
            if (isWhole(x) && isWhole(y)) {
                return x.longValue() == y.longValue();
            }
            double gap = Math.abs(x.doubleValue() - y.doubleValue());
            double size = Math.max(Math.abs(x.doubleValue()), Math.abs(y.doubleValue()));
            return Double.isFinite(gap)
                    && (x instanceof Double ? gap <= rounding * size : exactly(x).compareTo(exactly(y)) == 0);
        }
        return Objects.equals(a, b);
    }

    private static BigDecimal exactly(Number number) {
        return number instanceof Double || number instanceof Float
                ? new BigDecimal(number.doubleValue()) : new BigDecimal(number.toString());
    }

    private static boolean isWhole(Number number) {
        return number instanceof Long || number instanceof Integer;
    }
}
