<?php
// request: page=1
// request: page=2&q=a%3Cb
// request: id=1
// request: id=9
// never: <html><body><h1>Not found</h1></body></html>
require 'lib/html.php';
$posts = [1 => ['title' => 'One', 'tags' => ['a', 'b'], 'draft' => false], 2 => ['title' => 'Two',
    'tags' => [], 'draft' => false], 3 => ['title' => 'Three', 'tags' => ['c'], 'draft' => false]];
head();
if (isset($_GET['id'])) {
    $post = $posts[(int)$_GET['id']] ?? null;
    if (!$post) { echo '<h1>Not found</h1>'; exit; }
    if ($post['draft']) echo '<p>dead draft</p>';
    printf('<article><h1>%s</h1>%s</article>', e($post['title']), $post['tags'] ? '<ul><li>' . implode('</li><li>', $post['tags']) . '</li></ul>' : '<p>untagged</p>');
} else {
    $page = max(1, (int)($_GET['page'] ?? 1));
    foreach (array_slice($posts, ($page - 1) * 2, 2, true) as $id => $post) echo link_to("?id=$id", $post['title']);
    if (!empty($_GET['q'])) echo '<p>Search: ', e($_GET['q']), '</p>';
}
foot();
