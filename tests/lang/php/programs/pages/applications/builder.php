<?php
// request: a=1
// request: b=1
// never: <div><p></div></p>
class El { private array $kids = []; private array $at = [];
 function __construct(private string $tag) {}
 function add($k): static { $this->kids[] = $k; return $this; }
 function attr($k, $v) { $this->at[$k] = $v; return $this; }
 function __toString(): string { $a = ''; foreach ($this->at as $k => $v) $a .= " $k=\"$v\"";
 return "<{$this->tag}$a>" . implode('', $this->kids) . "</{$this->tag}>"; } }
$d = (new El('div'))->add((new El('p'))->add('<br>'));
if (isset($_GET['a'])) $d->attr('class', 'x')->add(new El('hr'));
$unused = (new El('u'))->add('<lost>');
echo $d;
