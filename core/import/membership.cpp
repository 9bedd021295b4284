#include "core/import/code.h"

namespace pathfront::importing {
namespace {

/// A copy for each comparison must not multiply the tree.
bool mayBeRepeated(const Code& item) {
    return item.height <= 2 && item.parts.size() <= 2;
}

Code comparisonOf(const Code& item, Operator op, Code other) {
    return {.kind = Code::Kind::Binary,
            .name = std::string(pathfront::spelling(op)),
            .parts = {item, std::move(other)},
            .op = op,
            .height = 3};
}

} // namespace

Code membershipOf(Code item, Code all) {
    if (all.kind != Code::Kind::Array || all.parts.empty() || !mayBeRepeated(item)) {
        return {.kind = Code::Kind::Call, .name = std::string(kMembership), .parts = {std::move(item), std::move(all)}};
    }
    Code any{
        .kind = Code::Kind::Binary, .name = std::string(kMembership), .op = Operator::Or, .height = all.height + 1};
    for (Code& choice : all.parts) {
        any.parts.push_back(comparisonOf(item, Operator::Equal, std::move(choice)));
    }
    return any;
}

Code rangeTestOf(const Code& item, Code low, Code high) {
    if (!mayBeRepeated(item)) {
        return {};
    }
    return {.kind = Code::Kind::Binary,
            .parts = {comparisonOf(item, Operator::GreaterEqual, std::move(low)),
                      comparisonOf(item, Operator::LessEqual, std::move(high))},
            .op = Operator::And};
}

} // namespace pathfront::importing
