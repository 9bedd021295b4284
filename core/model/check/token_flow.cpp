#include "core/model/check/token_flow.h"

#include "core/model/maps.h"
#include "core/model/traversal.h"
#include "core/model/written_out.h"

namespace pathfront::inline model {

namespace {

bool isAlike(const Expr& a, const Expr& b) {
    return a.kind == b.kind && a.op == b.op && a.index == b.index && a.value == b.value &&
           std::ranges::equal(a.operands, b.operands, isAlike);
}

bool isPartOf(const Expr& part, const Expr& whole) {
    return isAlike(part, whole) || (&part.root() != &part && isPartOf(part.operands[0], whole));
}

/// One token on its way to an output.
struct PendingToken {
    /// A place whose value has the token in it; of a map's, perhaps only under one key.
    struct Holder {
        Expr place;
        std::optional<Expr> key;
    };

    Span span;
    std::vector<Holder> holders;
};

class TokenFlow {
public:
    explicit TokenFlow(const Model& model) : model_(model) {}

    void follow(const std::vector<Statement>& statements, std::vector<PendingToken>& pending) const {
        for (const Statement& statement : statements) {
            if (statement.kind == Statement::Kind::If) {
                branch(statement, pending);
            } else if (statement.kind == Statement::Kind::Emit) {
                std::erase_if(pending, [&](const PendingToken& token) {
                    return std::ranges::any_of(statement.operands,
                                               [&](const Expr& each) { return carries(each, token, nullptr); });
                });
            } else if (statement.kind == Statement::Kind::Assign) {
                std::ranges::for_each(pending, [&](PendingToken& token) { assign(statement, token); });
                if (bindsNewToken(statement)) {
                    pending.push_back({statement.operands[1].span, {{statement.operands[0]}}});
                }
            }
        }
    }

private:
    void branch(const Statement& statement, std::vector<PendingToken>& pending) const {
        if (alwaysRuns(statement)) {
            follow(statement.then, pending);
            return;
        }
        std::vector<PendingToken> otherwise = pending;
        follow(statement.then, pending);
        follow(statement.otherwise, otherwise);
        for (PendingToken& other : otherwise) {
            const auto same = std::ranges::find(pending, other.span, &PendingToken::span);
            if (same == pending.end()) {
                pending.push_back(std::move(other));
                continue;
            }
            std::erase_if(same->holders, [&](const PendingToken::Holder& mine) {
                return std::ranges::none_of(other.holders, [&](const PendingToken::Holder& theirs) {
                    return isAlike(mine.place, theirs.place) &&
                           isAlike(mine.key.value_or(mine.place), theirs.key.value_or(theirs.place));
                });
            });
        }
    }

    /// Inside a function, `arguments` says which of its parameters carry the token.
    bool carries(const Expr& expr, const PendingToken& token, const std::vector<bool>* arguments) const {
        const auto part = [&](const Expr& operand) { return carries(operand, token, arguments); };
        if (!holdsToken(*expr.type)) {
            return false;
        }
        switch (expr.kind) {
        case Expr::Kind::Aggregate: return std::ranges::any_of(expr.operands, part);
        case Expr::Kind::Conditional: return part(expr.operands[1]) && part(expr.operands[2]);
        case Expr::Kind::Parameter: return arguments != nullptr && (*arguments)[expr.index];
        case Expr::Kind::Call: {
            std::vector<bool> given;
            std::ranges::transform(expr.operands, std::back_inserter(given), part);
            return carries(model_.functions[expr.index].body, token, &given);
        }
        default: break;
        }
        if (expr.kind == Expr::Kind::Field && expr.operands[0].type->kind == Type::Kind::Record &&
            !expr.operands[0].type->isList() &&
            std::ranges::count_if(expr.operands[0].type->fields,
                                  [](const Field& each) { return holdsToken(*each.type); }) == 1 &&
            part(expr.operands[0])) {
            return true;
        }
        return std::ranges::any_of(token.holders, [&](const PendingToken::Holder& holder) {
            return isPartOf(holder.place, expr) ||
                   (holder.key && arguments == nullptr && isLookup(expr) && isAlike(mapOf(expr), holder.place) &&
                    isAlike(keyOf(expr), *holder.key));
        });
    }

    void assign(const Statement& statement, PendingToken& token) const {
        const Expr& place = statement.operands[0];
        const Expr& value = statement.operands[1];
        const bool gets = carries(value, token, nullptr);
        const int variable = place.root().index;
        const auto reads = [&](const Expr& expr) {
            bool found = false;
            forEachVariable(model_, expr, [&](int read) { found = found || read == variable; });
            return found;
        };
        const bool mayDrop = holdsToken(*place.type) && place.role != Expr::Role::Pushed;
        std::erase_if(token.holders, [&](const PendingToken::Holder& holder) {
            return (holder.key && reads(*holder.key)) ||
                   (holder.place.root().index == variable ? mayDrop : reads(holder.place));
        });
        if (!gets) {
            return;
        }
        if (place.role != Expr::Role::Pushed && place.role != Expr::Role::Inserted) {
            token.holders.push_back({place});
            return;
        }
        token.holders.push_back({place.operands[0].operands[0]});
        if (place.role == Expr::Role::Inserted && carries(value.operands[kEntryValue], token, nullptr)) {
            token.holders.back().key = value.operands[kEntryKey];
        }
    }

    const Model& model_;
};

} // namespace

std::vector<Span> tokensNotEmitted(const Model& model, const std::vector<Statement>& action) {
    std::vector<PendingToken> pending;
    TokenFlow(model).follow(action, pending);
    std::vector<Span> spans;
    std::ranges::transform(pending, std::back_inserter(spans), &PendingToken::span);
    return spans;
}

} // namespace pathfront::inline model
