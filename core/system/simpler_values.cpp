#include "core/system/simpler_values.h"

#include "core/io/token_walk.h"
#include "core/model/domain.h"
#include "core/model/placeholders.h"

#include <QString>

#include <cmath>
#include <numeric>
#include <utility>

namespace pathfront::inline system {
namespace {

using Offer = std::function<bool(const Value&)>;

/// Closes in on the accepted number that is nearest to zero, as if all beyond it were accepted too.
void bisect(std::int64_t accepted, const std::function<bool(std::int64_t)>& offer) {
    std::int64_t refused = 0;
    if (accepted == 0 || offer(0)) {
        return;
    }
    for (std::int64_t next = accepted > 0 ? 1 : -1; next != accepted && next != refused;
         next = std::midpoint(refused, accepted)) {
        (offer(next) ? accepted : refused) = next;
    }
}

void offerSimplerReals(double real, const Offer& offer) {
    constexpr double kLargestWhole = 1e15;
    const auto whole = [&](std::int64_t number) { return offer({static_cast<double>(number)}); };
    for (const double scale : {1, 10, 100, 1000}) {
        const double rounded = std::round(real * scale) / scale;
        if (std::abs(real) < kLargestWhole && (rounded == real || offer({rounded}))) {
            bisect(static_cast<std::int64_t>(rounded), whole);
            return;
        }
    }
}

void offerSimplerScalars(const Value& scalar, const Offer& offer) {
    if (const auto* number = scalar.as<std::int64_t>()) {
        bisect(*number, [&](std::int64_t smaller) { return offer({smaller}); });
    } else if (const auto* real = scalar.as<double>()) {
        offerSimplerReals(*real, offer);
    } else if (const auto* text = scalar.as<std::string>()) {
        const std::u32string characters = QString::fromStdString(*text).toStdU32String();
        bisect(std::ssize(characters), [&](std::int64_t length) {
            return offer({QString::fromUcs4(characters.data(), length).toStdString()});
        });
    } else if (scalar == Value{true}) {
        offer({false});
    }
}

} // namespace

void offerSimplerValues(const Field& parameter, Value value, const Offer& accept) {
    if (tokenOf(value)) {
        return;
    }
    std::vector<Value> plainer{shownValue(plainestValue(*parameter.type, parameter.domain), *parameter.type)};
    if (parameter.type->isScalar()) {
        plainer.insert(plainer.end(), parameter.domain.choices.begin(), parameter.domain.choices.end());
    }
    if (std::ranges::any_of(plainer, [&](const Value& other) { return other == value || accept(other); })) {
        return;
    }
    if (auto* items = std::get_if<Value::List>(&value.data); items != nullptr && parameter.type->isList()) {
        for (std::size_t i = items->size(); i-- > 0;) {
            Value::List fewer = *items;
            fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
            *items = accept({fewer}) ? fewer : *items;
        }
    }
    forEachLeaf(value, [&](Value& leaf) {
        offerSimplerScalars(Value(leaf), [&](const Value& simpler) {
            const Value before = std::exchange(leaf, simpler);
            const bool isAccepted = accept(value);
            leaf = isAccepted ? simpler : before;
            return isAccepted;
        });
    });
}

} // namespace pathfront::inline system
