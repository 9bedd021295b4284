#pragma once

#include "core/model/check/check.h"
#include "core/model/check/list_functions.h"

#include <span>
#include <unordered_map>

namespace pathfront::inline model {

/// The state behind check(). Its work is spread over the files named below.
class Checker {
public:
    Checker(const SyntaxTree& syntax, const ConstantEvaluator& evaluate) : syntax_(syntax), evaluate_(evaluate) {}

    CheckResult run();

private:
    using Entry = SyntaxTree::Entry;

    /// The size of an expression with every call written out, and what it needs.
    struct Extent {
        std::int64_t nodes = 0;
        std::int64_t cells = 0;
        int height = 0;
        bool readsVariables = false;
        bool faulty = false;
    };

    struct Symbol {
        enum class Progress { Waiting, Started, Done };

        const Entry* entry = nullptr;
        int index = 0; ///< in the model's list for its kind
        Progress progress = Progress::Waiting;
        bool usable = false;

        DeclarationKind kind() const { return (*entry)->kind; }
    };

    using Names = std::unordered_map<std::string_view, Symbol>;

    /// A name that a `let`, a loop, a procedure or a quantifier binds.
    struct Local {
        Name name;
        Expr value;             ///< a hidden variable, or a parameter if a quantifier binds it
        std::string_view fixed; ///< why it cannot be changed; empty if it can
    };

    /// What a loop or a quantifier runs over: a list, a map or an array, or else the ints from `low` on.
    struct Sequence {
        std::optional<Expr> collection;
        std::int64_t low = 0;
        int size = 0;
        std::vector<TypeRef> types; ///< of the names that it binds; unknown after an error

        /// What the names stand for in one round, with the collection at hand in `held`.
        std::vector<Expr> at(const Expr& held, int round) const;
    };

    /// The declaration being checked, and the parameters that its expressions see.
    struct Scope {
        const Entry* entry = nullptr;
        const Entry* parametersFrom = nullptr;
        const std::vector<Field>* parameters = nullptr;
        bool parametersUnknown = false; ///< any unknown name may be one of them
        bool stored = false;            ///< a parameter named like a variable is that variable by now
        bool inOutput = false;          ///< the expression is an output's argument, or a field or element of one
        bool staysFlat = false;         ///< `active` does not make the model a statechart
        std::vector<Local> locals;      ///< the innermost last
        std::size_t blockStart = 0;     ///< so many of them belong to the blocks around the present one
    };

    // check.cpp
    void report(Span span, std::string message, Severity severity = Severity::Error);

    Span absolute(Span span) const { return span.shifted(scope_.entry->offset); }

    void refer(const Name& use, const Entry& entry, const Name& definition);
    Symbol* find(Names& names, const Name& name);
    Symbol* require(Names& names, const Name& name, std::string_view what);
    std::string suggest(std::string_view name, const Names& names, std::vector<std::string> candidates = {});
    bool readsFormat();
    void declare(const Entry& entry);
    template <typename Item>
    void declareIn(Names& names, std::vector<Item>& items, std::string_view what);
    void checkLayout(const Entry& entry);

    // check_states.cpp
    void nestStates();

    void checkStates();
    void checkKind(int index);
    void checkChildren(int parent, std::span<const int> children);
    void checkStateAction(const Entry& entry);
    Expr activeCall(const ExprSyntax& syntax);
    void checkTargets(const Declaration& declaration, Transition& transition);
    void checkSource(const Declaration& declaration, const Transition& transition);
    void limitStateChanges();

    // check_declarations.cpp
    bool resolve(Symbol& symbol, const Name& use);
    bool define(const Symbol& symbol);
    bool defineValue(const Declaration& declaration, TypeRef& type, Value& value);
    bool defineFunction(const Declaration& declaration, int index);
    TypeRef enumType(const Declaration& declaration);
    TypeRef recordType(const Declaration& declaration);
    TypeRef type(const TypeSyntax& syntax);
    TypeRef boundedArray(const TypeRef& element, std::int64_t length, Span span);
    int fields(const Declaration& declaration, std::vector<Field>& fields);
    Domain domain(const DomainSyntax& syntax, TypeRef type);
    void checkStoredParameters(const Declaration& declaration, const Signal& input);
    std::optional<Value> constant(const ExprSyntax& syntax, TypeRef& type, std::string_view advice = {});

    // check_expressions.cpp
    Expr expression(const ExprSyntax& syntax, const TypeRef& hint = nullptr);
    Expr expressionOf(const ExprSyntax& syntax, const TypeRef& wanted, std::string_view what);
    Expr node(Expr::Kind kind, TypeRef type, Span span, int index = 0) const;
    Expr placed(Expr expr, Span span) const;
    Expr faulty(Span span, std::string message = {});
    Expr named(const ExprSyntax& syntax, const TypeRef& hint);
    Expr unknownName(const ExprSyntax& syntax, const TypeRef& hint);
    Expr placeholder(const ExprSyntax& syntax, const TypeRef& hint);
    Expr unary(const ExprSyntax& syntax);
    Expr binary(Operator op, Expr left, Expr right, Span span);
    Expr conditional(const ExprSyntax& syntax, const TypeRef& hint);
    Extent measure(const Expr& expr);
    Extent measureKnown(const Expr& expr) const;
    Extent account(const Expr& expr, Span span);

    // check_compounds.cpp
    Expr call(const ExprSyntax& syntax, const TypeRef& hint);
    Expr builtIn(const ExprSyntax& syntax, Expr::Kind kind);
    bool arguments(const Name& callee, const std::vector<ExprSyntax>& given, const std::vector<Field>& parameters,
                   std::vector<Expr>& checked);
    Expr element(const ExprSyntax& syntax);
    Expr field(const ExprSyntax& syntax);
    Expr array(const ExprSyntax& syntax, const TypeRef& hint);
    Expr record(const ExprSyntax& syntax, const TypeRef& hint);
    std::optional<int> fieldNamed(const Type& record, const Name& name);
    void referToPart(const Type& type, std::size_t index, const Name& use);

    // check_lists.cpp
    bool mayRepeat(const Expr& expr, std::size_t times, Span span);
    Expr membership(const ExprSyntax& syntax);
    Expr listOf(const ExprSyntax& syntax, const TypeRef& type);
    bool isPop(const ExprSyntax& syntax) const;
    void listStatement(const ExprSyntax& call, const ExprSyntax* receiver, Statement& statement);
    std::vector<Statement> pushing(const Expr& list, const ExprSyntax& call);
    std::vector<Statement> popping(const Expr& list, const ExprSyntax& call, const ExprSyntax* receiver);
    std::vector<Statement> removing(const Expr& list, const ExprSyntax& call);

    // check_maps.cpp
    TypeRef mapTypeOf(const TypeSyntax& syntax, std::int64_t capacity);
    Expr mapLiteral(const ExprSyntax& syntax, const TypeRef& hint);
    std::vector<Statement> storing(const Expr& place, Expr value);
    Statement store(const Expr& place, Expr value, Span span, std::string spelling);
    std::optional<Expr> collectionCall(const ExprSyntax& syntax, const TypeRef& hint);
    Expr stringTest(const ExprSyntax& syntax, Expr::Kind kind);
    bool fit(Expr& expr, const TypeRef& wanted);
    void requireDistinctKeys(Signal& input);

    // check_locals.cpp
    const Local* localNamed(std::string_view name) const;
    Expr hiddenLocal(const std::string& key, std::string name, const TypeRef& type, Span span);
    Expr localFor(const Name& name, const TypeRef& type);
    void bind(const Name& name, Expr value, std::string_view fixed);
    void clearLocals(std::size_t kept, std::vector<Statement>& checked);
    void let(const StatementSyntax& syntax, std::vector<Statement>& checked);
    Sequence sequence(const std::vector<Name>& names, std::span<const ExprSyntax> syntax);
    bool mayWriteOut(std::int64_t nodes, std::int64_t statements, Span span);
    void loop(const StatementSyntax& syntax, Statement& statement);
    void procedureCall(const ExprSyntax& call, Statement& statement);
    Statement procedureBody(Symbol& procedure, std::vector<Expr>& parameters);
    void checkUncalledProcedures();
    Expr quantifier(const ExprSyntax& syntax);
    int quantifiedCondition(const ExprSyntax& syntax, const Sequence& over, std::vector<Expr>& captured);

    // check_transitions.cpp
    void checkTransition(const Declaration& declaration, Transition transition);
    void checkTrigger(const Declaration& declaration, Transition& transition);
    void storeParameters(const Declaration& declaration, Transition& transition);
    std::vector<int> sourcesOf(const Declaration& declaration);
    void addFrom(int source, const Declaration& declaration, Transition transition);

    void settleTriggers();
    void checkInvariant(const Declaration& declaration, Invariant& invariant);

    // check_time.cpp
    Expr clock(Span span);
    void checkTime(const Declaration& declaration, Transition& transition);
    void settleDelays();
    void checkGuardsWithoutTrigger();
    void addWait();

    // check_test_rules.cpp
    void checkPreconditionsAndGoals();
    void checkPrecondition(const Declaration& declaration, int input);
    void checkGoal(const Declaration& declaration, OwnGoal& goal);
    OwnGoal::Part goalPart(const Name& name);

    // check_statements.cpp
    void action(const std::vector<StatementSyntax>& syntax, std::vector<Statement>& checked);
    void statements(const std::vector<StatementSyntax>& syntax, std::vector<Statement>& checked);
    std::string textOf(Span span) const;
    Expr place(const ExprSyntax& syntax);
    void assignment(const StatementSyntax& syntax, Statement& statement);
    void emission(const StatementSyntax& syntax, Statement& statement);
    void raising(const StatementSyntax& syntax, Statement& statement);
    void choosing(const StatementSyntax& syntax, Statement& statement);
    void unordering(const StatementSyntax& syntax, Statement& statement);
    Expr freshToken(const ExprSyntax& syntax);
    Expr nextToken(Span span, std::string text);
    void storeFreshTokens(std::vector<Statement>& checked);

    const SyntaxTree& syntax_;
    const ConstantEvaluator& evaluate_;
    CheckResult result_;
    Model& model_ = result_.model;
    Scope scope_;
    Names types_, values_, functions_, inputs_, outputs_, states_, transitions_, invariants_, goals_, procedures_;
    ListFunctions lists_{model_};
    std::optional<int> popIndex_;        ///< a hidden variable
    std::vector<Statement> freshTokens_; ///< their stores, which follow the output that is being checked
    std::map<std::tuple<int, int, std::int64_t, bool>, std::string> elses_; ///< by state and trigger
    std::map<std::pair<std::string, bool>, std::int64_t> times_; ///< by text and `within`; see settleDelays()
    std::unordered_map<ElementId, int> stateOfBlock_;
    std::vector<Extent> functionExtents_;
    std::vector<Function> declaredProcedures_; ///< without bodies
    std::map<std::string, int> hiddenLocals_;  ///< variables, by where or why they are needed
    std::map<std::uint32_t, int> quantified_;  ///< the functions for quantifiers' conditions, by their places
    std::map<int, int> calledProcedures_;      ///< the hidden function of each
    std::map<std::string, TypeRef> entryTypes_;
    bool isCopy_ = false; ///< this text has been checked before, in an earlier round or call
    int blockDepth_ = 0;
    int writingOut_ = 0;          ///< the loops and calls around the present statement
    std::int64_t writtenOut_ = 0; ///< statements inside those
    std::int64_t errors_ = 0;
    int unorderedBlocks_ = 0;
    int resolving_ = 0;
    int expressionDepth_ = 0;
    std::int64_t nodes_ = 0;
    std::int64_t constantCells_ = 0;
    std::int64_t variableCells_ = 0;
    std::int64_t namesCompared_ = 0;
};

} // namespace pathfront::inline model
