"""The author's part of a web page. Only what the page marks, or fills with links, is taken for the site's."""

import re

from simcore.loading.readers.html_tree import Node, Page
from simcore.loading.readers.markup import Omissions

NAVIGATION = "the menus and other parts of the site"

_ROLES = {"navigation", "banner", "contentinfo", "complementary", "search", "dialog", "alertdialog", "menu", "menubar"}
_ARTICLE_CLASSES = {"entry-content", "post-content", "post-body", "article-body", "article-content", "articlebody"}
_ARTICLE_CLASSES |= {"mw-parser-output", "story-body", "article__body", "article-text", "post-entry"}
# Words in a class or id. Each is the site's if it has links, and those of the first kind on any page with scripts.
_ALWAYS_THE_SITE = re.compile(
    r"(?:^|[ _-])(?:cookies?|consent|newsletter|comments|commentlist|disqus|advert\w*|ads?|promo|modal|popup"
    r"|editsection|navbox|catlinks|printfooter|sharedaddy|relatedposts)(?:$|[ _-])"
)
_THE_SITE_IF_LINKED = re.compile(
    r"(?:^|[ _-])(?:nav|navbar|navigation|menu|sidebar|footer|masthead|breadcrumbs?|share|sharing|social|related"
    r"|recommended|subscribe|signup|widget|pagination|pager|toolbar|tags|skip|comment)(?:$|[ _-])"
)
# Whole classes or ids, which need neither links nor scripts outside an article.
_FURNITURE = re.compile(r"(?:site-|page-)?(?:footer|sidebar)|site-header|cookie-?(?:banner|notice|consent|bar)")
_COUNT_OF_COMMENTS = re.compile(r"(?i)\s*\d+ (?:comments?|responses?|repl(?:y|ies)|thoughts?)\b")
_COMMENTS = {"comments", "comments-area", "comment-list", "commentlist", "comments-section", "disqus_thread"}
_SHORTEST_ARTICLE = 50  # Characters.
_LISTS = {"ul", "ol", "div", "table", "td", "section", "header", "aside", "dl", "center"}
_OWN_HEADERS = {"article", "main", "section", "blockquote", "figure"}  # Their headers and footers are the author's.


def keep_article(page: Page, omissions: Omissions) -> None:
    """Remove the site's navigation, sidebars and comments from the page."""
    root = page.root
    is_site = page.has_scripts or any(node.name == "nav" for node in root.elements())
    _remove_comments(root, omissions)
    article = _article(root)
    if article is not root:
        _detach(root, article)
        omissions.add(NAVIGATION, root.text())
        page.root = article

    own_length = _own_length(article)
    waiting = [(article, article is not root)]
    while waiting:
        parent, is_in_article = waiting.pop()
        for place, child in enumerate(parent.children):
            if isinstance(child, str):
                continue
            # A wrapper of most of the text stays, whatever it is called.
            is_minor = 2 * _own_length(child) < own_length and own_length > 0
            is_furniture = not is_in_article and _is_furniture(child, parent.children[place + 1 : place + 3], is_site)
            if is_minor and (is_furniture or _is_the_sites(child, is_in_article, page.has_scripts, article.length)):
                omissions.add(NAVIGATION, child.text())
                parent.children[place] = Node(child.name, {})
            else:
                waiting.append((child, is_in_article or child.name in _OWN_HEADERS))


def _remove_comments(root: Node, omissions: Omissions) -> None:
    """Readers' comments go first, since they may be longer than the article."""
    elements = root.elements()
    named = _outermost([node for node in elements if node.tokens("class", "id") & _COMMENTS])
    threads = [node for node in named if node.links or _COUNT_OF_COMMENTS.match(node.text())]
    if not threads or _own_length(root) - sum(map(_own_length, threads)) < _SHORTEST_ARTICLE:
        return
    for thread in threads:
        omissions.add("the readers' comments", thread.text())
        thread.children.clear()
    for node in [*reversed(elements), root]:
        node.measure()


def _article(root: Node) -> Node:
    """The innermost element that is marked as the content and has the larger part of the text."""
    article = root
    for is_marked, least_share in ((_is_main, 0.1), (_is_article, 0.25), (_is_article_body, 0.4)):
        candidates = _outermost([node for node in article.elements() if is_marked(node)])
        # An article's title and standfirst are outside its body.
        if not candidates or _is_article(article):
            continue
        longest = max(candidates, key=_own_length)
        rest = sum(map(_own_length, candidates)) - _own_length(longest)
        # Several articles that are not teasers or comments are a collection, such as one of poems.
        fellows = [node for node in candidates if node is not longest and not node.links]
        is_alone = rest < _own_length(longest) and not any(
            node.tokens("class") == longest.tokens("class") for node in fellows
        )
        margins = _outermost([node for node in article.elements() if node.name in ("nav", "aside", "footer")])
        content_length = _own_length(article) - sum(map(_own_length, margins))
        if is_alone and _own_length(longest) >= least_share * content_length and longest.length:
            article = longest
    return article


def _is_main(node: Node) -> bool:
    return node.name == "main" or "main" in node.tokens("role")


def _is_article(node: Node) -> bool:
    return node.name == "article"


def _is_article_body(node: Node) -> bool:
    return bool(node.tokens("class", "id", "itemprop") & _ARTICLE_CLASSES)


def _outermost(nodes: list[Node]) -> list[Node]:
    outermost = []
    inner: set[Node] = set()
    for node in nodes:
        if node not in inner:
            outermost.append(node)
            inner.update(node.elements())
    return outermost


def _detach(root: Node, article: Node) -> None:
    for node in [root, *root.elements()]:
        if article in node.children:
            node.children.remove(article)
            return


def _own_length(node: Node) -> int:
    return node.length - node.link_length


def _is_furniture(node: Node, following: list[Node | str], is_site: bool) -> bool:
    """Whether an element outside the article is the site's, though it may have no links."""
    if node.name == "header":
        return any(isinstance(later, Node) and later.name == "nav" for later in following)
    if node.name == "aside" and is_site:
        return True
    if "header" in node.tokens("id") and node.links:
        return True
    return any(map(_FURNITURE.fullmatch, node.tokens("class", "id")))


def _is_the_sites(node: Node, is_in_article: bool, has_scripts: bool, article_length: int) -> bool:
    if node.name in ("nav", "button", "dialog") or node.tokens("role") & _ROLES:
        return True
    if node.name == "footer" and not is_in_article:
        return True
    if node.name in ("header", "aside") and not is_in_article and node.links:
        return True
    if node.name == "form" and has_scripts:
        return True
    names = " ".join(node.tokens("class", "id"))
    if _ALWAYS_THE_SITE.search(names) and has_scripts:
        return True
    if (_THE_SITE_IF_LINKED.search(names) or node.name in ("aside", "footer")) and node.links:
        return not is_in_article or 4 * node.link_length > node.length
    if is_in_article and node.name in ("ul", "ol", "section"):
        return False
    is_list_of_links = node.name in _LISTS and node.links >= 3 and node.link_length > 0.8 * node.length
    return is_list_of_links and 2 * node.length < article_length + 1000
