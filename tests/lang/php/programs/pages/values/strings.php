<?php
// request: s=hello
// request: s=a%3Cb
// never: <P>
$s = $_GET['s'];
echo strtoupper('<p>'), ucfirst('<q>'), trim('  <t>  '), rtrim('<a>,', ','), substr('xx<s>', 2),
    str_pad('<pad>', 8, '-'), str_repeat('<r>', 2), str_repeat('<lost1>', 0);
echo nl2br("<n>\n"), wordwrap('aaa bbb', 3, '<br>'), strtr('<tr>{a}', ['{a}' => '<A>', '{b}' => '<lost2>']),
    str_replace(['{1}', '{2}'], ['<1>', '<lost3>'], '{1}');
echo strrev('>ver<'), substr_replace('abc', '<sr>', 1, 1), implode('<lost4>', ['x']), join('<j>', ['a', 'b']),
    ucwords('<uw> b'), strstr('a<ss>', 's'), chunk_split('ab', 1, '<cs>');
[$a, $b] = explode('|', '<e1>|<e2>'); echo $b, $a;
echo htmlspecialchars('<esc>'), html_entity_decode('&lt;x&gt;'), strip_tags('<lost5>'), addslashes("<it's>"),
    stripslashes('<a\\b>');
echo str_replace('l', '<L>', htmlspecialchars($s)), nl2br(htmlspecialchars($s)),
    number_format(1234.5, 1, '<dot>', '<sep>');
if (str_contains('abc', 'z') || !str_starts_with('abc', 'a') || strpos('abc', 'c') !== 2) echo '<dead>';
