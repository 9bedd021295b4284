#pragma once

#include "core/model/model.h"

#include <functional>
#include <map>

// Unfolding gives, for each decision in a transition, what must hold before the step for that decision to be reached
// and to come out true. It is textbook symbolic execution on the typed tree: each variable that has been written stands
// for an expression over the values before the step. Those may double with each statement, so their size is limited.

namespace pathfront::inline generate {

class ActionUnfolder {
public:
    /// Gets the condition of an `if` or a `?:` as written, what leads there, and the condition unfolded.
    using Visit = std::function<void(const Expr&, const std::vector<Expr>&, const Expr&)>;
    using IsWanted = std::function<bool(const Expr&)>;

    ActionUnfolder(const Model& model, IsWanted isWanted, Visit visit);

    bool hasWanted(const Transition& transition);
    /// `tried` says when its guard is looked at. False if a wanted condition grows too large.
    bool unfold(const Transition& transition, std::vector<Expr> tried);

private:
    /// Nothing stands for an expression that has grown too large.
    using Unfolded = std::optional<Expr>;

    Unfolded unfolded(const Expr& expr, const std::vector<Unfolded>* arguments) const;
    Unfolded replaced(const Expr& place, Unfolded value) const;
    bool hasWanted(const Expr& expr);
    void visit(const Expr& expr, const std::vector<Unfolded>* arguments);
    void report(const Expr& written, const Unfolded& condition);
    void under(const Unfolded& condition, bool holds, const std::function<void()>& work);
    void run(const std::vector<Statement>& statements);
    void runBranches(const Statement& branch);

    const Model& model_;
    IsWanted isWanted_;
    Visit visit_;
    std::vector<std::optional<bool>> functionHasWanted_;
    std::map<int, Unfolded> written_; ///< by variable
    std::vector<Unfolded> way_;
    bool isTooLarge_ = false;
};

} // namespace pathfront::inline generate
