// The ClassAd language, as JDL files use it.
grammar ClassAd;

options { caseInsensitive = true; }

file : (ad ';'*)+ EOF | attributes EOF ;

ad : '[' attributes ']' ;

attributes : attribute? (';' attribute?)* ;

attribute : NAME '=' expression ;

// From the tightest binding to the loosest.
expression
  : primary                                                                   # simple
  | expression '.' NAME                                                       # select
  | expression '[' expression ']'                                             # index
  | op = ('+' | '-' | '!' | '~') expression                                   # unary
  | expression op = ('*' | '/' | '%') expression                              # binary
  | expression op = ('+' | '-') expression                                    # binary
  | expression op = ('<<' | '>>' | '>>>') expression                          # binary
  | expression op = ('<' | '<=' | '>' | '>=') expression                      # binary
  | expression op = ('==' | '!=' | IS | ISNT) expression                      # binary
  | expression op = '&' expression                                            # binary
  | expression op = '^' expression                                            # binary
  | expression op = '|' expression                                            # binary
  | expression op = '&&' expression                                           # binary
  | expression op = '||' expression                                           # binary
  | <assoc = right> expression '?' expression ':' expression                  # conditional
  ;

primary
  : value = (INTEGER | REAL | STRING | TRUE | FALSE | UNDEFINED | ERROR)      # literal
  | NAME '(' items ')'                                                        # call
  | NAME                                                                      # reference
  | '(' expression ')'                                                        # group
  | '{' items '}'                                                             # list
  | ad                                                                        # nested
  ;

items : (expression (',' expression)* ','?)? ;

TRUE : 'true' ;
FALSE : 'false' ;
UNDEFINED : 'undefined' ;
ERROR : 'error' ;
IS : 'is' | '=?=' ;
ISNT : 'isnt' | '=!=' ;

NAME : [a-z_] [a-z_0-9]* ;
INTEGER : [0-9]+ | '0x' [0-9a-f]+ ;
REAL : ([0-9]+ '.' [0-9]* | '.' [0-9]+) EXPONENT? | [0-9]+ EXPONENT ;
STRING : '"' (~["\\] | '\\' .)* '"' ;

LINE_COMMENT : ('#' | '//') ~'\n'* -> skip ;
BLOCK_COMMENT : '/*' .*? ('*/' | EOF) -> channel(HIDDEN) ;
// With the space that comes from web pages, and the end mark of DOS.
SPACE : [ \t\n\f\u00A0\u001A]+ -> skip ;

// No rule takes it, so the parser reports it.
STRAY : . ;

fragment EXPONENT : 'e' [+-]? [0-9]+ ;
