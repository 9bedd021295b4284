#include "ui/canvas/drawing/prompts.h"

#include "core/edit/blocks.h"
#include "core/edit/graph_edits.h"
#include "core/edit/lines.h"
#include "core/model/print/printer.h"
#include "core/model/syntax/syntax_tree.h"
#include "ui/canvas/drawing/canvas.h"
#include "ui/canvas/drawing/declare_offer.h"
#include "ui/canvas/drawing/inline_editor.h"
#include "ui/document/declared_names.h"

#include <QRegularExpression>
#include <QStringList>

namespace pathfront::inline canvas {
namespace {

QStringList spelled(QStringList names) {
    for (QString& name : names) {
        name = QString::fromStdString(printName(name.toStdString()));
    }
    return names;
}

QStringList valueNames(const SyntaxTree& tree, const QString& input) {
    QStringList names;
    if (const auto* declared = findDeclared(tree, DeclarationKind::Input, input.toStdString())) {
        for (const FieldSyntax& parameter : (*declared)->fields) {
            names << QString::fromStdString(parameter.name.text);
        }
    }
    for (const auto kind : {DeclarationKind::Variable, DeclarationKind::Constant, DeclarationKind::Function}) {
        names << namesOf(tree, kind);
    }
    for (const SyntaxTree::Entry& entry : tree.entries()) {
        for (const Name& member : entry->members) {
            names << QString::fromStdString(member.text);
        }
    }
    names.removeDuplicates();
    return names;
}

QStringList eventNames(const SyntaxTree& tree) {
    QStringList names;
    for (const SyntaxTree::Entry& entry : tree.entries()) {
        if (entry->isEvent && entry->name) {
            names << QString::fromStdString(entry->name.text);
        }
    }
    return names;
}

/// Those that hold `typed`, whatever the case: an exact match first, then those that start with it.
QStringList matching(const QStringList& words, const QString& typed) {
    QStringList found = words.filter(typed, Qt::CaseInsensitive);
    std::ranges::stable_sort(found, {}, [&](const QString& word) {
        return word == typed ? 0 : word.startsWith(typed, Qt::CaseInsensitive) ? 1 : 2;
    });
    return found;
}

/// Inputs at the start of a label, outputs after `emit`, and values elsewhere. `typed` is the text before the cursor.
Suggestions labelSuggestions(const SyntaxTree& tree, const QString& typed) {
    static const QRegularExpression firstWord(QStringLiteral("\\w+"), QRegularExpression::UseUnicodePropertiesOption);
    qsizetype start = typed.size();
    while (start > 0 && (typed[start - 1].isLetterOrNumber() || typed[start - 1] == u'_')) {
        --start;
    }
    const QString word = typed.mid(start);
    const QString before = typed.left(start).trimmed();
    QStringList names;
    if (before.isEmpty()) {
        names = spelled(namesOf(tree, DeclarationKind::Input));
        for (const QString& trigger :
             {QStringLiteral("after"), QStringLiteral("when done"), QStringLiteral("within")}) {
            if (!word.isEmpty() && trigger.startsWith(word)) {
                names << trigger;
            }
        }
    } else if (before.endsWith(u"active(")) {
        names = spelled(namesOf(tree, DeclarationKind::State));
    } else if (before.endsWith(u"raise")) {
        names = spelled(eventNames(tree));
    } else if (before == u"after" || before == u"within") {
        if (word.isEmpty() || !word.front().isDigit()) {
            names = namesOf(tree, DeclarationKind::Constant) + namesOf(tree, DeclarationKind::Variable);
        }
    } else if (before.endsWith(u"emit")) {
        names = spelled(namesOf(tree, DeclarationKind::Output));
    } else if (!word.isEmpty() && !word.front().isDigit() && before.count(u'"') % 2 == 0 &&
               (before.contains(u'[') || before.contains(u'/'))) {
        names = valueNames(tree, firstWord.match(before).captured());
        names << QStringLiteral("active");
        if (before.endsWith(u'/') || before.endsWith(u';') || before.endsWith(u'{')) {
            names << QStringLiteral("emit") << QStringLiteral("raise");
        } else if (before.endsWith(u'[') && !before.contains(u'/')) {
            names << QStringLiteral("else");
        }
    }
    names = matching(names, word);
    return {start, names == QStringList(word) ? QStringList() : names};
}

} // namespace

Prompts::Prompts(Canvas& canvas)
    : canvas_(canvas), editor_(new InlineEditor(canvas)), offer_(new DeclareOffer(canvas, canvas.document())) {}

void Prompts::ask(Prompt prompt) {
    if (commitTyping()) {
        editor_->ask(std::move(prompt));
    }
}

bool Prompts::commitTyping() {
    offer_->dismiss();
    const bool settled = editor_->commitTyping();
    if (!settled) {
        editor_->setFocus();
    }
    return settled;
}

void Prompts::dismiss() {
    offer_->dismiss();
    editor_->dismiss();
}

void Prompts::edit(ElementId element) {
    const SyntaxTree::Entry* entry = canvas_.document().syntax()->find(element);
    if (!entry || (*entry)->kind != DeclarationKind::Transition) {
        rename(element);
        return;
    }
    ask({.element = element,
         .title = tr("Label"),
         .text = QString::fromStdString(labelOf(*entry->declaration)),
         .placeholder = tr("input [guard] / action"),
         .advice = tr("What triggers it [when it may] / what it does. Each part is optional:\n"
                      "coin [credit < 100] / credit += 25; emit beep\n"
                      "pay(amount: int in 1..50) / credit += amount\n"
                      "after 30s [else] / emit timeout"),
         .width = 450,
         .accept = [this,
                    element](const QString& label) { return canvas_.drawing().setLabel(element, label.toStdString()); },
         .suggest = [this](const QString& typed) { return labelSuggestions(*canvas_.document().syntax(), typed); },
         .then = [this, element] { offerDeclarations(element); }});
}

Prompt Prompts::namePrompt(ElementId element) {
    return {.element = element,
            .title = tr("Name"),
            .text = QString::fromStdString((*canvas_.document().syntax()->find(element))->name.text),
            .advice = tr("Type a name and press Enter"),
            .accept = [this, element](const QString& name) {
                return canvas_.drawing().rename(element, name.toStdString());
            }};
}

void Prompts::rename(ElementId element) {
    if (canvas_.document().syntax()->find(element)) {
        ask(namePrompt(element));
    }
}

void Prompts::describeNewTransition(ElementId transition, bool targetIsNew) {
    const DiagramContent& content = canvas_.diagram()->content();
    if (!targetIsNew || !content.transition(transition)) {
        edit(transition);
        return;
    }
    Prompt prompt = namePrompt(content.states[content.transition(transition)->target].id);
    prompt.then = [this, transition] { edit(transition); };
    ask(std::move(prompt));
}

Prompt Prompts::statePrompt(ElementId element, const QString& title,
                            std::function<QString(const std::string&)> choose) {
    return {.element = element,
            .title = title,
            .placeholder = title,
            .advice = tr("Choose a state, or type a name for a new one"),
            .width = 300,
            .accept =
                [choose = std::move(choose)](const QString& name) {
                    return name.isEmpty() ? tr("A state needs a name.") : choose(name.toStdString());
                },
            .suggest =
                [this](const QString& typed) {
                    return Suggestions{0,
                                       matching(namesOf(*canvas_.document().syntax(), DeclarationKind::State), typed)};
                },
            .picks = true};
}

void Prompts::connectFrom(ElementId state) {
    Prompt prompt = statePrompt(state, tr("Target state"), [this, state](const std::string& name) {
        return canvas_.drawing().addTransition(state, name);
    });
    prompt.then = [this] { edit(canvas_.selection().single()); };
    ask(std::move(prompt));
}

void Prompts::moveEnd(ElementId transition, bool atSource) {
    ask(statePrompt(transition, atSource ? tr("Source state") : tr("Target state"), [=, this](const std::string& name) {
        return canvas_.drawing().moveEnd(transition, atSource, name);
    }));
}

void Prompts::addTarget(ElementId transition) {
    Prompt prompt = statePrompt(transition, tr("Further target"), [=, this](const std::string& name) {
        return canvas_.drawing().addTarget(transition, name);
    });
    prompt.advice = tr("Choose a state in another region");
    ask(std::move(prompt));
}

void Prompts::editAction(ElementId state, ActionMoment moment) {
    const bool entry = moment == ActionMoment::Entry;
    const auto suggest = [this](const QString& typed) {
        Suggestions suggestions = labelSuggestions(*canvas_.document().syntax(), u'/' + typed);
        --suggestions.start;
        return suggestions;
    };
    ask({.element = state,
         .title = entry ? tr("Entry action") : tr("Exit action"),
         .text = QString::fromStdString(stateActionOf(*canvas_.document().syntax(), state, moment)),
         .placeholder = entry ? tr("entry action") : tr("exit action"),
         .advice = entry ? tr("What it does whenever it is entered:\nemit lampOn; tries = 0")
                         : tr("What it does whenever it is left:\nemit lampOff; visits++"),
         .width = 340,
         .accept =
             [=, this](const QString& code) {
                 return canvas_.drawing().setStateAction(state, moment, code.toStdString());
             },
         .suggest = suggest,
         .then = [this, state] { offerDeclarations(state); }});
}

void Prompts::moveInto() {
    const QString top = tr("(the top level)");
    const auto move = [this, top](const QString& name) {
        const auto* parent = findDeclared(*canvas_.document().syntax(), DeclarationKind::State, name.toStdString());
        if (parent == nullptr && name != top && !name.isEmpty()) {
            return tr("No state or region is called “%1”.").arg(name);
        }
        return canvas_.drawing().moveSelectedInto(parent == nullptr ? 0 : parent->id);
    };
    const auto suggest = [this, top](const QString& typed) {
        return Suggestions{
            0, matching(QStringList{top} + namesOf(*canvas_.document().syntax(), DeclarationKind::State), typed)};
    };
    ask({.element = *canvas_.drawing().selected().begin(),
         .title = tr("New parent"),
         .placeholder = top,
         .advice = tr("Choose the state or region to move it into"),
         .width = 300,
         .accept = move,
         .suggest = suggest,
         .picks = true});
}

void Prompts::find() {
    QStringList entries;
    QHash<QString, ElementId> elements;
    const DiagramContent& content = canvas_.diagram()->content();
    for (const SyntaxTree::Entry& entry : canvas_.document().syntax()->entries()) {
        if (entry->kind == DeclarationKind::State && entry->name) {
            elements[entries.emplace_back(QString::fromStdString(entry->name.text))] = entry.id;
        }
    }
    for (const TransitionContent& edge : content.transitions) {
        const QString ends = endsText(content, edge);
        elements[entries.emplace_back(
            QStringLiteral("%1: %2  %3").arg(edge.text.name, ends, edge.text.input).trimmed())] = edge.id;
    }
    const auto goTo = [this, entries, elements](const QString& typed) {
        const QStringList found = matching(entries, typed);
        if (found.isEmpty()) {
            return tr("No state or transition has “%1” in its name.").arg(typed);
        }
        canvas_.selection().reveal(elements[found.first()]);
        return QString();
    };
    ask({.title = tr("Find in the diagram"),
         .placeholder = tr("Find a state, transition or input"),
         .advice = tr("Enter goes to the first match; the arrow keys choose another"),
         .width = 400,
         .accept = goTo,
         .suggest = [entries](const QString& typed) { return Suggestions{0, matching(entries, typed)}; },
         .picks = true});
}

void Prompts::offerDeclarations(ElementId element) {
    offer_->offerFor(element);
}

} // namespace pathfront::inline canvas
