import { Radio, Textarea, type TextareaProps } from '@mantine/core';
import type { ReactNode } from 'react';

const MAX_CHARACTERS = 5000;

type WritingProps = Omit<TextareaProps, 'onChange'> & { onChange: (text: string) => void };

export function Writing({ onChange, ...props }: WritingProps): ReactNode {
  return (
    <Textarea
      autosize
      minRows={2}
      maxLength={MAX_CHARACTERS}
      inputWrapperOrder={['label', 'description', 'input']}
      {...props}
      onChange={(event) => onChange(event.currentTarget.value)}
    />
  );
}

interface OneOfProps<Value extends string> {
  label: string;
  about?: string;
  options: Record<Value, { title: string; about?: string }>;
  value: Value | null;
  onChange: (value: Value) => void;
  inline?: boolean;
}

export function ChoiceField<Value extends string>(props: OneOfProps<Value>): ReactNode {
  const { label, about, options, value, onChange, inline } = props;
  return (
    <Radio.Group
      label={label}
      description={about}
      inputWrapperOrder={['label', 'description', 'input']}
      value={value}
      onChange={(chosen) => onChange(chosen as Value)}
    >
      <div className="options" data-inline={inline || undefined}>
        {(Object.keys(options) as Value[]).map((each) => (
          <Radio key={each} value={each} label={options[each].title} description={options[each].about} />
        ))}
      </div>
    </Radio.Group>
  );
}
