<?php
echo "<html>\n<body>\n<main>\n<b>\n"; // BUG unclosed-tag
echo "</main>\n\n<div>\n
<i> <!-- // BUG unclosed-tag -->
\n\n
</div>";
$x = 'a';
echo <<<H
  <div>\n\n$x
  <span> <!-- // BUG unclosed-tag -->
  \n\n
  </div>
  H;
?>
<section>
<u><?php // BUG unclosed-tag ?>
</section>
<?php
echo sprintf('<div>%s
<em> <!-- // BUG unclosed-tag -->
</div>', 'a long long long long long long long text');
echo '</body></html>';
