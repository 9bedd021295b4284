#pragma once

#include <string_view>

// How each language's driver treats tokens. All three keep the rules of core/run/token_book.cpp.

namespace pathfront::inline formats::exporting {

inline constexpr std::string_view kPythonTokens = R"py(@dataclass(eq=False)
class Placeholder:
    """Stands for the token with some number, or without one for any value."""

    tokens: "Tokens"
    number: Optional[int] = None
    place: Optional[str] = None  # of a new token

    def __eq__(self, actual: object) -> bool:
        return self.number is None or self.tokens.accepts(self.number, self.place, actual)

    def __repr__(self) -> str:
        if self.number in self.tokens.given:
            return f"<token {self.number}: {self.tokens.given[self.number]!r}>"
        if self.place:
            return f"<a new token, which must differ from the earlier ones of {self.place}>"
        return "<anything>" if self.number is None else "<a new token>" if self.number else "<no token that was given>"


def lookalike(sample: object, attempt: int) -> object:
    """Another value of the same type and shape."""
    if isinstance(sample, str):
        text, rest = list(sample), attempt
        for i in reversed(range(max(len(text) // 2, len(text) - 8), len(text))):
            for kin in ("0123456789", "abcdef", "ABCDEF", "ghijklmnopqrstuvwxyz", "GHIJKLMNOPQRSTUVWXYZ"):
                if text[i] in kin:
                    text[i] = kin[(kin.index(text[i]) + len(kin) // 2 + rest) % len(kin)]
                    rest //= len(kin)
        return "".join(text) + (str(attempt) if rest else "")
    step = 1_000_000 + attempt  # far ahead of where a counter will be
    if type(sample) is int:
        return sample + step if abs(sample) < step + 1_000_000 else sample ^ step
    if isinstance(sample, float):
        return step + 0.5
    return each_part(sample, lambda part: lookalike(part, attempt))


def each_part(value: object, change: Callable[[object], object]) -> object:
    if isinstance(value, (list, tuple)) and type(value) in (list, tuple):
        return type(value)(map(change, value))
    return {key: change(part) for key, part in value.items()} if isinstance(value, dict) else value


class Tokens:
    """What the system gave for each token of one test."""

    sample: object = None  # the last one seen in any test

    def __init__(self) -> None:
        self.given: dict[int, object] = {}
        self.places: dict[int, Optional[str]] = {}
        self.released: set[int] = set()
        self.reissued: set[int] = set()  # their values now stand for later tokens
        self.avoided: set[int] = set()  # when they are next sent

    def accepts(self, number: int, place: Optional[str], actual: object) -> bool:
        if number <= 0:
            return actual not in self.given.values()
        if number in self.given:
            return self.given[number] == actual
        if actual is None or isinstance(actual, bool):
            return False
        equal = {earlier for earlier, value in self.given.items() if value == actual}
        if place and any(self.places[earlier] == place for earlier in equal - self.released):
            return False
        self.reissued |= equal & self.released
        self.places[number] = place
        self.given[number] = Tokens.sample = actual
        return True

    def outgoing(self, value: object) -> object:
        if not isinstance(value, Placeholder):
            return each_part(value, self.outgoing)
        if value.number in self.avoided:
            self.avoided.remove(value.number)
            return self.never_issued()
        if value.number in self.reissued:  # the system would rightly take its value for the later token
            self.reissued.remove(value.number)
            self.given[value.number] = self.never_issued()
        return self.given[value.number] if value.number in self.given else self.never_issued()

    def never_issued(self) -> object:
        others = (lookalike(self.sample, attempt) for attempt in range(2 * len(self.given) + 2))
        return next((other for other in others if other not in (self.sample, *self.given.values())), "never-issued")
)py";

inline constexpr std::string_view kCppTokens = R"code(/// Another value of the same type and shape.
inline Value lookalike(Value sample, std::size_t attempt) {
    std::string& text = sample.text;
    std::size_t rest = sample.kind == Value::Kind::String ? attempt : 0;
    for (std::size_t i = text.size(); i > text.size() / 2 && text.size() - i < 8; --i) {
        for (const std::string kin : {"0123456789", "abcdef", "ABCDEF", "ghijklmnopqrstuvwxyz", "GHIJKLMNOPQRSTUVWXYZ"}) {
            if (const std::size_t place = kin.find(text[i - 1]); place != std::string::npos) {
                text[i - 1] = kin[(place + kin.size() / 2 + rest) % kin.size()];
                rest /= kin.size();
            }
        }
    }
    text += rest == 0 ? "" : std::to_string(attempt);
    const auto step = static_cast<std::int64_t>(1000000 + attempt); // far ahead of where a counter will be
    if (sample.kind == Value::Kind::Int) {
        return std::abs(sample.real) < static_cast<double>(step + 1000000) ? sample.integer + step : sample.integer ^ step;
    }
    for (Value& item : sample.items) {
        item = lookalike(item, attempt);
    }
    return sample.kind == Value::Kind::Real ? Value(static_cast<double>(step) + 0.5) : sample;
}

/// What the system gave for each token of one test.
class Tokens {
public:
    Value placeholder(std::int64_t number, const std::string& place) {
        std::ostringstream words;
        if (given_.count(number) > 0) {
            words << "<token " << number << ": " << given_.at(number) << ">";
        } else if (!place.empty()) {
            words << "<a new token, which must differ from the earlier ones of " << place << ">";
        } else {
            words << (number > 0 ? "<a new token>" : "<no token that was given>");
        }
        Value value(words.str());
        value.integer = number;
        value.accepts = [this, number, place](const Value& actual) { return accepts(number, place, actual); };
        return value;
    }

    void release(std::initializer_list<std::int64_t> numbers) { released_.insert(numbers); }

    void avoid(std::int64_t wrong, std::int64_t other) {
        if (given_.count(wrong) > 0 && given_.count(other) > 0 && given_.at(wrong) == given_.at(other)) {
            avoided_.insert(wrong);
        }
    }

    static bool hasSample() { return sample_.has_value(); }

    Value outgoing(Value value) {
        if (value.accepts) {
            if (avoided_.erase(value.integer) > 0) {
                return neverIssued();
            }
            if (reissued_.erase(value.integer) > 0) { // the system would rightly take its value for the later token
                given_.at(value.integer) = neverIssued();
            }
            return given_.count(value.integer) > 0 ? given_.at(value.integer) : neverIssued();
        }
        for (Value& item : value.items) {
            item = outgoing(item);
        }
        return value;
    }

private:
    bool accepts(std::int64_t number, const std::string& place, const Value& actual) {
        if (number <= 0) {
            return !wasGiven(actual);
        }
        if (given_.count(number) > 0) {
            return matches(actual, given_.at(number), 0);
        }
        if (actual.kind == Value::Kind::Bool) {
            return false;
        }
        for (const auto& [earlier, value] : given_) {
            if (!matches(actual, value, 0)) {
                continue;
            }
            if (released_.count(earlier) > 0) {
                reissued_.insert(earlier);
            } else if (!place.empty() && places_[earlier] == place) {
                return false;
            }
        }
        places_[number] = place;
        given_.emplace(number, actual);
        sample_ = actual;
        return true;
    }

    bool wasGiven(const Value& value) const {
        return std::any_of(given_.begin(), given_.end(), [&](const auto& one) { return matches(value, one.second, 0); });
    }

    Value neverIssued() const {
        for (std::size_t attempt = 0; sample_ && attempt <= 2 * given_.size() + 1; ++attempt) {
            if (Value other = lookalike(*sample_, attempt); !matches(other, *sample_, 0) && !wasGiven(other)) {
                return other;
            }
        }
        return "never-issued";
    }

    std::map<std::int64_t, Value> given_;
    std::map<std::int64_t, std::string> places_;
    std::set<std::int64_t> released_;
    std::set<std::int64_t> avoided_; ///< when they are next sent
    std::set<std::int64_t> reissued_; ///< their values now stand for later tokens
    static inline std::optional<Value> sample_; ///< the last one seen in any test
};
)code";

inline constexpr std::string_view kJavaTokens =
    R"java(    /** Stands for the token with some number, or without `tokens` for any value. A new one has a place. */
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
        private final Map<Long, Object> given = new HashMap<>();
        private final Map<Long, String> places = new HashMap<>();
        private final Set<Long> reissued = new HashSet<>(); // their values now stand for later tokens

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
)java";

} // namespace pathfront::inline formats::exporting
