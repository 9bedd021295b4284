#pragma once

#include <QTextBlock>
#include <QUrl>

// The README and docs/, as they are built into the program.

namespace pathfront::inline window {

/// The address of a place in docs/, such as "workbench.md#keys".
QUrl manualUrl(const QString& topic);
/// The resource that an address stands for.
QString manualFile(const QUrl& url);

struct ManualEntry {
    QString title;
    QUrl url;
};

/// The README, then the pages that its table lists.
QList<ManualEntry> manualContents();

/// Sets a page of Markdown for reading. Any other file is shown as code.
void readManualPage(const QString& file, QTextDocument& page);
/// The heading that a link's fragment names, by GitHub's rule; invalid if there is none.
QTextBlock manualHeading(const QTextDocument& page, const QString& fragment);
/// The runs of text and the pictures of a page, in order.
QList<QTextFragment> fragmentsOf(const QTextDocument& page);

} // namespace pathfront::inline window
