#include "ui/canvas/drawing/prompts.h"

#include "core/edit/graph_edits.h"
#include "ui/canvas/drawing/canvas.h"
#include "ui/canvas/drawing/declare_offer.h"
#include "ui/canvas/drawing/inline_editor.h"
#include "ui/document/declared_names.h"

namespace pathfront::inline canvas {

Prompts::Prompts(Canvas& canvas)
    : canvas_(canvas), editor_(new InlineEditor(canvas)), offer_(new DeclareOffer(canvas, canvas.document())) {}

void Prompts::ask(Prompt prompt) {
    if (settle()) {
        editor_->ask(std::move(prompt));
    }
}

bool Prompts::settle() {
    offer_->dismiss();
    const bool settled = editor_->settle();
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

void Prompts::find() {
    QStringList entries;
    QHash<QString, ElementId> elements;
    const DiagramContent& content = canvas_.diagram()->content();
    for (const StateContent& state : content.states) {
        elements[entries.emplace_back(state.name)] = state.id;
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

void Prompts::offerDeclarations(ElementId transition) {
    offer_->offerFor(transition);
}

} // namespace pathfront::inline canvas
