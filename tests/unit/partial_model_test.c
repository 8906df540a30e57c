#include "base/buffer.h"
#include "base/memory.h"
#include "unit/dialects.h"
#include "unit/unit.h"

/* The line and name of each model. */
static rx_text models_in(const char *name, const char *text) {
    rx_buffer log = {0};
    rx_input input = test_extract(name, text);
    for (size_t i = 0; i < input.models.count; i++) {
        rx_partial_model model = input.models.items[i];
        rx_buffer_format(&log, "%zu:%.*s ",
                         rx_source_file_position(input.file, model.span.start).line,
                         RX_TEXT_ARGS(model.name));
    }
    rx_input_free(&input);
    return rx_buffer_finish(&log, test_arena);
}

RX_TEST(each_pydantic_model_is_told_once) {
    static const char *const cases[][2] = {
        {"from pydantic import BaseModel as B\nclass A(B): pass\nclass C(A): pass", "2:A 3:C "},
        {"import pydantic\nclass A(pydantic.RootModel[int]): pass # oneOf guided_", "2:A "},
        {"from sqlmodel import *\nclass A(SQLModel, table=True): pass", "2:A "},
        {"from pydantic.dataclasses import dataclass\n@dataclass\n@final\nclass A: pass", "4:A "},
        {"from pydantic import create_model\ncreate_model('A', x=(int, 1))", "2:A "},
        {"from .base import Base\r\nclass A(Base):\r\n  x: int\r\nclass B(A): pass", "2:A 4:B "},
        {"from app.base import Base\nclass A(Base):\n  x: int = 1", "2:A "},
        {"from app import BaseModel\nclass BaseModel(BaseModel): pass", "2:BaseModel "},
        {"from app import Base, Field\nclass A(Base):\n x: int = Field()\n def __init__(): pass",
         "2:A "},
        {"from dataclasses import dataclass\nfrom . import B\n@dataclass\nclass A(B):\n x: int",
         ""},
        {"from typing import TypedDict\nclass A(TypedDict):\n  x: int", ""},
        {"from .db import Base\nclass A(Base):\n  x: Mapped[int]", ""},
        {"from .base import Base\nclass A(Base):\n  x: int\n  def __init__(self): pass", ""},
        {"from pydantic import ValidationError\nclass A(ValidationError): pass", ""},
        {"from django.db import models\nclass A(models.Model):\n  x: int", ""},
    };
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        CHECK_TEXT(models_in("a.py", cases[i][0]), cases[i][1]);
    }
}

RX_TEST(each_zod_object_is_told_once) {
    static const char *const cases[][2] = {
        {"import * as s from 'zod'\nconst A = s.object({\nb: s.strictObject({}) })", "2:A 3:b "},
        {"import { z } from './z'\nconst A = z.object({}).extend({})\nA.extend({})", "2:A 3: "},
        {"import { A } from './a'\nconst B = A.extend({ b: z.number() }) // oneOf", "2:B "},
        {"server.tool('a', { b: z.number() }, run)", "1: "},
        {"server.registerTool('a', { inputSchema: { b: z.number() } }, run)", "1: "},
        {"tool({ inputSchema: z.object<Shape>({ b: z.number() }) })", "1:inputSchema "},
        {"Joi.object({}); $.extend({ a: b }); z.string()", ""},
    };
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        CHECK_TEXT(models_in("a.ts", cases[i][0]), cases[i][1]);
    }
}
