<?php
// Prints two lines for each file named on standard input: the outline of PHP's own syntax tree, in
// the form that test_syntax.c gives ours, and the offset and line of each literal token.

use ast\Node;

const OPERATORS = [
    ast\flags\BINARY_ADD => '+', ast\flags\BINARY_SUB => '-', ast\flags\BINARY_MUL => '*',
    ast\flags\BINARY_DIV => '/', ast\flags\BINARY_MOD => '%', ast\flags\BINARY_POW => '**',
    ast\flags\BINARY_CONCAT => '.', ast\flags\BINARY_SHIFT_LEFT => '<<',
    ast\flags\BINARY_SHIFT_RIGHT => '>>', ast\flags\BINARY_BITWISE_AND => '&',
    ast\flags\BINARY_BITWISE_OR => '|', ast\flags\BINARY_BITWISE_XOR => '^',
    ast\flags\BINARY_COALESCE => '??', ast\flags\BINARY_BOOL_AND => '&&',
    ast\flags\BINARY_BOOL_OR => '||', ast\flags\BINARY_BOOL_XOR => 'xor',
    ast\flags\BINARY_IS_EQUAL => '==', ast\flags\BINARY_IS_NOT_EQUAL => '!=',
    ast\flags\BINARY_IS_IDENTICAL => '===', ast\flags\BINARY_IS_NOT_IDENTICAL => '!==',
    ast\flags\BINARY_IS_SMALLER => '<', ast\flags\BINARY_IS_SMALLER_OR_EQUAL => '<=',
    ast\flags\BINARY_IS_GREATER => '>', ast\flags\BINARY_IS_GREATER_OR_EQUAL => '>=',
    ast\flags\BINARY_SPACESHIP => '<=>',
];

// For each kind that is compared: its label, and its children in our order if PHP's differs.
const KINDS = [
    'ARRAY' => 'array', 'ARRAY_ELEM' => 'item', 'DIM' => 'index', 'PROP' => 'property',
    'NULLSAFE_PROP' => 'property', 'STATIC_PROP' => 'static-property',
    'CLASS_CONST' => 'class-constant', 'CLASS_NAME' => 'class-name', 'CALL' => 'call',
    'METHOD_CALL' => 'method-call', 'NULLSAFE_METHOD_CALL' => 'method-call',
    'STATIC_CALL' => 'static-call', 'NEW' => 'new', 'UNARY_OP' => 'unary', 'CAST' => 'unary',
    'EMPTY' => 'unary', 'CLONE' => 'unary', 'PRINT' => 'unary', 'THROW' => 'unary',
    'YIELD_FROM' => 'unary', 'PRE_INC' => 'step', 'PRE_DEC' => 'step', 'POST_INC' => 'step',
    'POST_DEC' => 'step', 'ASSIGN' => 'assign', 'ASSIGN_REF' => 'assign', 'ASSIGN_OP' => 'assign',
    'BINARY_OP' => 'binary', 'CONDITIONAL' => 'conditional', 'INSTANCEOF' => 'instanceof',
    'EXIT' => 'exit', 'YIELD' => 'yield', 'MATCH' => 'match', 'MATCH_ARM' => 'case',
    'ENCAPS_LIST' => 'interpolate', 'IF' => 'if', 'IF_ELEM' => 'case', 'SWITCH' => 'switch',
    'SWITCH_CASE' => 'case', 'WHILE' => 'while', 'DO_WHILE' => 'do cond stmts', 'FOR' => 'for',
    'FOREACH' => 'foreach', 'BREAK' => 'break', 'CONTINUE' => 'continue', 'RETURN' => 'return',
    'TRY' => 'try', 'CATCH' => 'catch', 'STATIC' => 'static', 'CONST_ELEM' => 'define value',
    'ENUM_CASE' => 'define expr', 'PROP_ELEM' => 'field default', 'CLASS' => 'class stmts',
    'FUNC_DECL' => 'function params stmts', 'METHOD' => 'function params stmts',
    'CLOSURE' => 'function params stmts', 'ARROW_FUNC' => 'function params stmts',
    'PARAM' => 'parameter default',
];

// Kinds with no label, and which of their children count.
const PASSED = [
    'NAME' => [], 'CONST' => [], 'USE' => [], 'GROUP_USE' => [], 'USE_TRAIT' => [], 'GOTO' => [],
    'LABEL' => [], 'HALT_COMPILER' => [], 'ATTRIBUTE_LIST' => [], 'NAMESPACE' => ['stmts'],
    'DECLARE' => ['stmts'], 'NAMED_ARG' => ['expr'], 'PROP_GROUP' => ['props'],
    'CLASS_CONST_GROUP' => ['const'],
];

// Magic constants are left out, since we replace most of them while parsing.
function outline($node): string {
    if (is_string($node) || is_int($node)) return $node === '' ? '' : ' ' . bin2hex("$node");
    if (is_float($node)) return ' f' . bin2hex(pack('E', $node));
    if (!$node instanceof Node) return '';
    $kind = substr(ast\get_kind_name($node->kind), 4);
    $children = $node->children;
    if ($kind === 'VAR' && is_string($children['name'])) return " \${$children['name']}";
    if ($kind === 'SHELL_EXEC' && $children['expr'] instanceof Node) $children = $children['expr']->children;
    if ($kind === 'BINARY_OP' && $node->flags === ast\flags\BINARY_BOOL_AND && is_joined_isset($node)) $kind = 'ISSET';
    if ($kind === 'IF') $children = join_else_if($children);
    $words = explode(' ', KINDS[$kind] ?? '');
    if ($kind === 'INCLUDE_OR_EVAL') $words = [$node->flags === ast\flags\EXEC_EVAL ? 'unary' : 'include'];
    $label = array_shift($words);
    $order = PASSED[$kind] ?? ($words ?: array_keys($children));
    $inner = '';
    foreach ($order as $key) $inner .= $kind === 'ARRAY' ? outline_item($children[$key]) : outline($children[$key]);
    if ($kind === 'BINARY_OP' || $kind === 'ASSIGN_OP') $label .= OPERATORS[$node->flags];
    return $label ? " ($label$inner)" : $inner;
}

function outline_item(?Node $item): string {
    return $item && $item->kind === ast\AST_UNPACK ? ' (item' . outline($item) . ')' : outline($item);
}

// PHP reads isset($a, $b) as isset($a) && isset($b), so both sides outline such a chain bare.
function is_joined_isset($node): bool {
    if (!$node instanceof Node) return false;
    if ($node->kind === ast\AST_ISSET) return true;
    return $node->kind === ast\AST_BINARY_OP && $node->flags === ast\flags\BINARY_BOOL_AND
        && is_joined_isset($node->children['left']) && is_joined_isset($node->children['right']);
}

// An else that holds only an if continues the chain, with or without braces, on both sides.
function join_else_if(array $arms): array {
    $last = end($arms);
    $body = $last->children['stmts'];
    while ($body instanceof Node && $body->kind === ast\AST_STMT_LIST) {
        $statements = array_values(array_filter($body->children, fn($child) => $child !== null));
        $body = count($statements) === 1 ? $statements[0] : null;
    }
    if ($last->children['cond'] !== null || !$body instanceof Node || $body->kind !== ast\AST_IF) return $arms;
    return array_merge(array_slice($arms, 0, -1), join_else_if($body->children));
}

while (($path = fgets(STDIN)) !== false) {
    $source = file_get_contents(rtrim($path, "\n"));
    try {
        echo outline(@ast\parse_code(preg_replace('/^#!.*\n/', '', $source), 80)), "\n";
    } catch (CompileError) {
        echo "error\n";
    }
    foreach (@PhpToken::tokenize($source) as $token) {
        if ($token->is(T_HALT_COMPILER)) break;
        if ($token->pos === 0 && str_starts_with($token->text, '#!')) continue;
        if ($token->is([T_INLINE_HTML, T_CONSTANT_ENCAPSED_STRING, T_ENCAPSED_AND_WHITESPACE])) echo " $token->pos:$token->line";
    }
    echo "\n";
}
