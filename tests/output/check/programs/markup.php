<?php
function open_box($id) { echo "<div class='box' id='box-$id'>"; }
function close_box() { echo '</div>'; }
function tree($node) {
    echo '<ul>';
    foreach ($node as $child) { echo '<li>'; if (is_array($child)) tree($child); echo '</li>'; }
    echo '</ul>';
}
$mode = $_GET['mode'] ?? '';
$rows = $_POST['rows'] ?? [];
?>
<!DOCTYPE html>
<html><head><meta charset="utf-8"><script>if (a < b) document.write('<div>');</script></head>
<body><!-- <div> </span> --><main>
<svg><path d="M0 0"/><g></g></svg><br/><input type=text>
<table><tr><td>a<td>b<tr><th>c</table>
<select><option>a<option selected>b</select><dl><dt>a<dd>b</dl>
<section>
<span>open<?php // BUG unclosed-tag ?>
</section>
</br><?php // BUG stray-end-tag ?>
<?php
open_box(1); open_box(2); close_box(); close_box();
tree($rows);
if ($mode === 'a') echo '<b>'; elseif ($mode === 'b') echo '<i>';
if ($mode === 'b') echo '</i>';
if ($mode === 'a') echo '</b>';
if ($mode === 'a' || $mode === 'b') echo '<nav>';
if (in_array($mode, ['b', 'a'], true)) echo '</nav>';
if ($mode) echo '<form class="a">'; else echo '<form class="b">';
echo '</form>';
$tag = $mode === 'big' ? 'h1' : 'h2';
echo "<$tag>title</$tag>";
$level = (int)$mode;
echo "<h$level>title</h$level>";
if ($level > 3) echo '<em>';
if ($level >= 4) echo '</em>';
if (count($rows) > 0) echo '<ol>';
foreach ($rows as $row) echo '<li>', isset($row['new']) ? '<b>new</b>' : '';
if (count($rows) > 0) echo '</ol>';
$is_open = false;
foreach ($rows as $row) {
    if (!$is_open) echo '<fieldset>';
    $is_open = true;
}
if ($is_open) echo '</fieldset>';
echo '<footer>';
foreach ($rows as $row) echo '<small>'; // BUG unclosed-tag
echo '</footer>';
foreach ($rows as $row) echo '<hr id="row">'; // BUG duplicate-id
foreach ($rows as $key => $row) echo '<hr id="row-' . (int)$key . '">';
foreach ($rows as $row) if ($row === $mode) echo '<hr id="current">';
if ($mode === 'a') echo '<hr id="one">'; else echo '<hr id="one">';
if ($mode === 'a') echo '<hr id="two">';
if ($mode === 'b') echo '<hr id="two">';
if ($mode !== 'c') echo '<hr id=two>'; // BUG duplicate-id
if (isset($_GET['x'])) echo '<article>'; // BUG unclosed-tag
if (isset($_GET['y'])) echo '</article>'; // BUG stray-end-tag
echo '<ul></li></ul>'; // BUG stray-end-tag
echo '<aside>';
if ($mode === 'denied') die('<p id="last">No');
if ($mode === 'early') { echo '</aside></main></body></html>'; exit; }
echo '<p id="last"></aside>';
?>
</main></body></html>
