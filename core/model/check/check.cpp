#include "core/model/check/checker.h"

#include "core/model/limits.h"
#include "core/model/spelling.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

namespace pathfront::inline model {
namespace {

/// Compiling and searching take time for each cell of each input.
void limitParameters(CheckResult& result) {
    int cells = 0;
    for (const Signal& input : result.model.inputs) {
        cells += input.cells;
        if (cells > limits::kWorkingCells) {
            const std::string message =
                fmt::format("a model's inputs may hold at most {} values in all", limits::kWorkingCells);
            result.problems.push_back({Severity::Error, input.span, message, {}, input.id});
            return;
        }
    }
}

} // namespace

bool CheckResult::hasErrors() const {
    return std::ranges::find(problems, Severity::Error, &Diagnostic::severity) != problems.end();
}

CheckResult check(const SyntaxTree& syntax, const ConstantEvaluator& evaluate) {
    CheckResult result = Checker(syntax, evaluate).run();
    limitParameters(result);
    // A loop's or a procedure's text is checked once for each copy.
    std::set<std::pair<std::uint32_t, std::string>> told;
    std::vector<Diagnostic> distinct;
    for (Diagnostic& problem : result.problems) {
        if (told.emplace(problem.span.begin, problem.message).second) {
            distinct.push_back(std::move(problem));
        }
    }
    result.problems = std::move(distinct);
    std::ranges::stable_sort(result.problems, {}, [](const Diagnostic& problem) { return problem.span.begin; });
    if (result.problems.size() > limits::kProblems) {
        const auto firstCut = result.problems.begin() + limits::kProblems;
        firstCut->severity = result.hasErrors() ? Severity::Error : Severity::Warning;
        firstCut->message =
            fmt::format("{} more problems from here on are not listed", result.problems.end() - firstCut);
        result.problems.erase(firstCut + 1, result.problems.end());
    }
    for (Diagnostic& problem : result.problems) {
        problem.position = syntax.positionOf(problem.span.begin);
    }
    return result;
}

CheckResult Checker::run() {
    if (!readsFormat()) {
        return std::move(result_);
    }
    // Checking the part of a model that is within the limit would only take as much memory again.
    if (syntax_.entries().size() > limits::kDeclarations &&
        syntax_.entries().back()->kind == DeclarationKind::Unreadable) {
        declare(syntax_.entries().back());
        return std::move(result_);
    }
    for (const Entry& entry : syntax_.entries()) {
        if (!entry->isEvent) {
            declare(entry);
        }
    }
    for (const Entry& entry : syntax_.entries()) {
        if (entry->isEvent) {
            declare(entry);
        }
    }
    nestStates();
    functionExtents_.resize(model_.functions.size());
    for (const Entry& entry : syntax_.entries()) {
        scope_ = {&entry};
        for (Names* names : {&types_, &values_, &functions_, &inputs_, &outputs_, &procedures_}) {
            if (const auto found = names->find(entry->name.text);
                found != names->end() && found->second.entry == &entry) {
                resolve(found->second, entry->name);
            }
        }
    }
    model_.variableCells = 0;
    for (Variable& variable : model_.variables) {
        variable.offset = model_.variableCells;
        model_.variableCells += variable.type->cells;
    }
    checkStates();
    std::vector<Transition> declared = std::exchange(model_.transitions, {});
    auto transition = declared.begin();
    auto invariant = model_.invariants.begin();
    for (const Entry& entry : syntax_.entries()) {
        scope_ = {&entry};
        if (transition != declared.end() && transition->id == entry.id) {
            checkTransition(*entry.declaration, std::move(*transition++));
        } else if (invariant != model_.invariants.end() && invariant->id == entry.id) {
            checkInvariant(*entry.declaration, *invariant++);
        } else if (entry->kind == DeclarationKind::StateAction) {
            checkStateAction(entry);
        } else if (entry.inLayout) {
            checkLayout(entry);
        }
    }
    checkUncalledProcedures();
    settleTriggers();
    checkPreconditionsAndGoals();
    checkGuardsWithoutTrigger();
    addWait();
    limitStateChanges();
    for (const auto& [name, entry] : entryTypes_) {
        model_.types.push_back(entry);
    }
    return std::move(result_);
}

void Checker::report(Span span, std::string message, Severity severity) {
    errors_ += severity == Severity::Error ? 1 : 0;
    result_.problems.push_back({severity, absolute(span), std::move(message), {}, scope_.entry->id});
}

void Checker::refer(const Name& use, const Entry& entry, const Name& definition) {
    if (!isCopy_) {
        result_.references.push_back({absolute(use.span), definition.span.shifted(entry.offset)});
    }
}

Checker::Symbol* Checker::find(Names& names, const Name& name) {
    const auto found = names.find(name.text);
    if (found == names.end()) {
        return nullptr;
    }
    const Entry& entry = *found->second.entry;
    refer(name, entry, entry->name);
    return &found->second;
}

Checker::Symbol* Checker::require(Names& names, const Name& name, std::string_view what) {
    Symbol* symbol = find(names, name);
    if (symbol == nullptr && name) {
        report(name.span, fmt::format("unknown {} '{}'{}", what, name.text, suggest(name.text, names)));
    }
    return symbol;
}

std::string Checker::suggest(std::string_view name, const Names& names, std::vector<std::string> candidates) {
    // A huge model that is wrong throughout must not take quadratic time.
    constexpr std::int64_t kMostComparisons = 500'000;
    namesCompared_ += std::ssize(names) + std::ssize(candidates);
    if (namesCompared_ > kMostComparisons) {
        return {};
    }
    for (const auto& [candidate, symbol] : names) {
        candidates.emplace_back(candidate);
    }
    std::ranges::sort(candidates);
    return didYouMean(name, candidates);
}

// A newer file is refused as a whole: errors about syntax that this version does not know would only mislead.
bool Checker::readsFormat() {
    for (const Entry& entry : syntax_.entries()) {
        if (entry->kind != DeclarationKind::Header || !entry->value) {
            continue;
        }
        scope_ = {&entry};
        const auto* version = entry->value->literal.as<std::int64_t>();
        if (version == nullptr || *version < 1) {
            report(entry->value->span,
                   fmt::format("the format version is a whole number, as in 'efsm {}'", limits::kFormatVersion));
        } else if (*version > limits::kFormatVersion) {
            report(entry->value->span,
                   fmt::format("this model is in format version {}, and this Pathfront reads up to version {}",
                               *version, limits::kFormatVersion));
            return false;
        }
    }
    return true;
}

template <typename Item>
void Checker::declareIn(Names& names, std::vector<Item>& items, std::string_view what) {
    const Entry& entry = *scope_.entry;
    const auto [found, fresh] = names.emplace(entry->name.text, Symbol{&entry, static_cast<int>(items.size())});
    if (!fresh) {
        report(entry->name.span, fmt::format("there is already {} called '{}', on line {}", what, entry->name.text,
                                             found->second.entry->line));
        if (entry->kind != DeclarationKind::Transition) {
            return;
        }
    }
    Item& item = items.emplace_back();
    if constexpr (std::is_base_of_v<Element, Item>) {
        static_cast<Element&>(item) = {entry->name.text, entry.id, absolute(entry->name.span)};
    }
    if constexpr (requires { item.tags; }) {
        for (const Name& tag : entry->tags) {
            item.tags.push_back(tag.text);
        }
    }
}

void Checker::declare(const Entry& entry) {
    using Kind = DeclarationKind;
    scope_ = {&entry};
    for (const Diagnostic& problem : entry->problems) {
        report(problem.span, problem.message, problem.severity);
    }
    if (!entry->name) {
        return;
    }
    switch (entry->kind) {
    case Kind::Title:
        if (!model_.title.empty()) {
            report(entry->name.span, "a file holds one machine, and this one has a name already");
        }
        model_.title = entry->name.text;
        break;
    case Kind::Constant: declareIn(values_, model_.constants, "a variable or constant"); break;
    case Kind::Variable: declareIn(values_, model_.variables, "a variable or constant"); break;
    case Kind::Enum:
    case Kind::Record: declareIn(types_, model_.types, "a type"); break;
    case Kind::Function: declareIn(functions_, model_.functions, "a function"); break;
    case Kind::Procedure: declareIn(procedures_, declaredProcedures_, "a procedure"); break;
    case Kind::Input: declareIn(inputs_, model_.inputs, entry->isEvent ? "an input or event" : "an input"); break;
    case Kind::Output: declareIn(outputs_, model_.outputs, "an output"); break;
    case Kind::Invariant: declareIn(invariants_, model_.invariants, "an invariant"); break;
    case Kind::Goal: declareIn(goals_, model_.goals, "a goal"); break;
    case Kind::State: declareIn(states_, model_.states, "a state"); break;
    case Kind::Transition: declareIn(transitions_, model_.transitions, "a transition"); break;
    default: break;
    }
}

void Checker::checkLayout(const Entry& entry) {
    const bool place = entry->kind == DeclarationKind::Place;
    Names& names = place ? states_ : transitions_;
    if (entry->name && find(names, entry->name) == nullptr && !entry->broken) {
        report(entry->name.span,
               fmt::format("the layout places an unknown {} '{}'{}", place ? "state" : "transition", entry->name.text,
                           suggest(entry->name.text, names)),
               Severity::Warning);
    }
}

} // namespace pathfront::inline model
